package jompt.internal.weaving.application;

import java.util.BitSet;
import jompt.internal.bridge.Demand;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Finds the methods that may need rewriting, which few do, without decoding their code. It looks
 * for the bytes of an instruction, so it may take an operand for one, but it misses none.
 */
final class Sieve {
  private static final int METHOD_CONSTANT = 10;
  private static final int INTERFACE_METHOD_CONSTANT = 11;

  private final ClassReader reader;
  private final Demand demand;
  private final char[] buffer;
  private final BitSet callsOfInterest = new BitSet();

  Sieve(ClassReader reader, Demand demand) {
    this.reader = reader;
    this.demand = demand;
    this.buffer = new char[reader.getMaxStringLength()];
  }

  /** Returns the methods' positions in the class. */
  BitSet candidates() {
    markCallsOfInterest();
    BitSet candidates = new BitSet();
    if (callsOfInterest.isEmpty() && !demand.monitors()) {
      return candidates;
    }
    int interfaces = reader.header + 6;
    int offset = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
    int fields = reader.readUnsignedShort(offset);
    offset += 2;
    for (int field = 0; field < fields; field++) {
      offset = endOfMember(offset);
    }
    int methods = reader.readUnsignedShort(offset);
    offset += 2;
    for (int method = 0; method < methods; method++) {
      candidates.set(method, isCandidate(offset));
      offset = endOfMember(offset);
    }
    return candidates;
  }

  private void markCallsOfInterest() {
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      int tag = offset > 0 ? reader.readByte(offset - 1) : 0;
      if (tag == METHOD_CONSTANT || tag == INTERFACE_METHOD_CONSTANT) {
        int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
        String owner = reader.readClass(offset, buffer);
        String name = reader.readUTF8(nameAndType, buffer);
        String descriptor = reader.readUTF8(nameAndType + 2, buffer);
        callsOfInterest.set(item, Calls.isOfInterest(owner, name, descriptor, demand));
      }
    }
  }

  /** A field or a method is its flags, its name, its type, and its attributes. */
  private int endOfMember(int member) {
    int offset = member + 8;
    for (int left = reader.readUnsignedShort(member + 6); left > 0; left--) {
      offset = endOfAttribute(offset);
    }
    return offset;
  }

  /** An attribute is its name, its length, and its content. */
  private int endOfAttribute(int attribute) {
    return attribute + 6 + reader.readInt(attribute + 2);
  }

  private boolean isCandidate(int method) {
    if (demand.monitors() && (reader.readUnsignedShort(method) & Opcodes.ACC_SYNCHRONIZED) != 0) {
      return true;
    }
    int attribute = method + 8;
    for (int left = reader.readUnsignedShort(method + 6); left > 0; left--) {
      if (reader.readUTF8(attribute, buffer).equals("Code")) {
        return hasInstructionOfInterest(attribute + 14, reader.readInt(attribute + 10));
      }
      attribute = endOfAttribute(attribute);
    }
    return false;
  }

  private boolean hasInstructionOfInterest(int code, int length) {
    for (int offset = code; offset < code + length; offset++) {
      int opcode = reader.readByte(offset);
      boolean isMonitor = opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT;
      boolean isCall = opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
      if ((isMonitor && demand.monitors())
          || (isCall && callsOfInterest.get(reader.readUnsignedShort(offset + 1)))) {
        return true;
      }
    }
    return false;
  }
}
