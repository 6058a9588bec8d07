#include "record.h"

#include <sys/mman.h>

#include "patience.h"

enum { CHUNK_RECORDS = 1 << 12, MAX_CHUNKS = 1 << 10 };

#define GENERATION ((uint64_t)1 << 32)
#define ENDED ((uint64_t)1 << 31)
#define PINS (ENDED - 1)

static struct record *_Atomic chunks[MAX_CHUNKS];

/* The first index that was never used. Index 0 stays unused, so that no handle is 0. */
static _Atomic uint32_t unused = 1;

/* The first free record's index, under a count of changes that defeats ABA. */
static _Atomic uint64_t free_list;

static struct record *record_at(uint32_t index) {
  struct record *chunk = atomic_load_explicit(&chunks[index / CHUNK_RECORDS], memory_order_acquire);
  return &chunk[index % CHUNK_RECORDS];
}

static uint64_t next_head(uint64_t head, uint32_t index) {
  return ((head >> 32) + 1) << 32 | index;
}

static struct record *take_free(void) {
  uint64_t head = atomic_load(&free_list);
  while ((uint32_t)head != 0) {
    struct record *record = record_at((uint32_t)head);
    uint32_t next = atomic_load_explicit(&record->next_free, memory_order_relaxed);
    if (atomic_compare_exchange_weak(&free_list, &head, next_head(head, next))) {
      return record;
    }
  }
  return NULL;
}

static bool map_chunk(uint32_t number) {
  if (atomic_load(&chunks[number]) != NULL) {
    return true;
  }
  size_t size = CHUNK_RECORDS * sizeof(struct record);
  void *chunk = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (chunk == MAP_FAILED) {
    return false;
  }
  struct record *none = NULL;
  if (!atomic_compare_exchange_strong(&chunks[number], &none, chunk)) {
    munmap(chunk, size);
  }
  return true;
}

static struct record *take_unused(void) {
  uint32_t index = atomic_load(&unused);
  do {
    if (index == CHUNK_RECORDS * MAX_CHUNKS || !map_chunk(index / CHUNK_RECORDS)) {
      return NULL;
    }
  } while (!atomic_compare_exchange_weak(&unused, &index, index + 1));
  struct record *record = record_at(index);
  record->index = index;
  return record;
}

struct record *record_new(struct record_cache *cache, enum scope_kind kind, int flags) {
  struct record *record = cache->count > 0 ? cache->records[--cache->count] : take_free();
  if (record == NULL && (record = take_unused()) == NULL) {
    return NULL;
  }
  record->data.value = 0;
  record->kind = kind;
  record->flags = flags;
  uint64_t life = atomic_load_explicit(&record->life, memory_order_relaxed);
  atomic_store_explicit(&record->life, (life & ~(ENDED | PINS)) + GENERATION, memory_order_release);
  return record;
}

void record_end(struct record *record) {
  uint64_t life = atomic_fetch_add(&record->life, ENDED);
  struct patience patience = {0};
  while ((life & PINS) != 0 && patience_wait(&patience)) {
    life = atomic_load(&record->life);
  }
}

void record_free(struct record_cache *cache, struct record *record) {
  if ((atomic_load_explicit(&record->life, memory_order_relaxed) & PINS) != 0) {
    return; /* A stuck callback has it. */
  }
  if (cache != NULL && cache->count < sizeof cache->records / sizeof *cache->records) {
    cache->records[cache->count++] = record;
    return;
  }
  uint64_t head = atomic_load(&free_list);
  do {
    atomic_store_explicit(&record->next_free, (uint32_t)head, memory_order_relaxed);
  } while (!atomic_compare_exchange_weak(&free_list, &head, next_head(head, record->index)));
}

static bool is_alive(uint64_t life, handle_t handle) {
  return (life & ~PINS) == (handle & ~(uint64_t)UINT32_MAX);
}

struct record *record_find(handle_t handle) {
  if (handle == NO_HANDLE) {
    return NULL;
  }
  struct record *record = record_at((uint32_t)handle);
  return is_alive(atomic_load(&record->life), handle) ? record : NULL;
}

struct record *record_pin(handle_t handle) {
  if (handle == NO_HANDLE) {
    return NULL;
  }
  struct record *record = record_at((uint32_t)handle);
  uint64_t life = atomic_load(&record->life);
  while (is_alive(life, handle)) {
    if (atomic_compare_exchange_weak(&record->life, &life, life + 1)) {
      return record;
    }
  }
  return NULL;
}
