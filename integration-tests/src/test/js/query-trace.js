// Loads a trace into Perfetto's own trace processor, and prints the number that each query gives.
// Usage: node query-trace.js FOLDER_OF_PERFETTOS_UI TRACE SQL...
// The processor is the web page's WebAssembly worker, which speaks trace_processor.proto.
const fs = require('fs');
const path = require('path');
const vm = require('vm');

const [ui, trace, ...queries] = process.argv.slice(2);
const APPEND_TRACE_DATA = 1, FINALIZE_TRACE_DATA = 2, QUERY = 3;

const varint = (n) => Buffer.from(n < 128 ? [n] : [n % 128 + 128, ...varint(Math.floor(n / 128))]);
const numberField = (id, n) => Buffer.concat([varint(id * 8), varint(n)]);
const bytesField = (id, bytes) => Buffer.concat([varint(id * 8 + 2), varint(bytes.length), bytes]);

/** Returns the values of a message's fields with that id. */
function fields(message, id) {
  const found = [];
  let at = 0;
  const next = () => message[at] < 128 ? message[at++] : message[at++] - 128 + 128 * next();
  while (at < message.length) {
    const tag = next();
    let value = next();
    if (tag % 8 === 2) value = message.subarray(at, at += value);
    if (tag >> 3 === id) found.push(value);
  }
  return found;
}

function startWorker() {
  const self = {location: {href: ''}};
  class XMLHttpRequest {
    open(method, file) { this.response = fs.readFileSync(path.join(ui, file)); }
    send() {}
  }
  Object.assign(globalThis, {self, XMLHttpRequest, importScripts() {}});
  vm.runInThisContext(fs.readFileSync(path.join(ui, 'engine_bundle.js'), 'utf8'));
  return self;
}

const replies = [];
const port = {postMessage: (bytes) => replies.push(Buffer.from(bytes))};
let sequence = 0;

function call(method, argument = Buffer.alloc(0)) {
  const request = Buffer.concat([numberField(1, sequence++), numberField(2, method), argument]);
  port.onmessage({data: bytesField(1, request)});
  return fields(Buffer.concat(replies.splice(0)), 1)[0];
}

function failOn(errors) {
  if (errors.length > 0 && errors[0].length > 0) throw new Error(errors.toString());
}

startWorker().onmessage({data: port});
setImmediate(() => {
  failOn(fields(fields(call(APPEND_TRACE_DATA, bytesField(101, fs.readFileSync(trace))), 201)[0], 2));
  call(FINALIZE_TRACE_DATA);
  for (const sql of queries) {
    const result = fields(call(QUERY, bytesField(103, bytesField(1, Buffer.from(sql)))), 203)[0];
    failOn(fields(result, 2));
    const packedCells = fields(fields(result, 3)[0], 2)[0];
    console.log(String(fields(Buffer.concat([varint(8), packedCells]), 1)[0]));
  }
});
