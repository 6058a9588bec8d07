/* The OpenMP half of a pair. programs/native/Twin.java is the other. */
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>

void probe(const char *label);

static void region(void) {
#pragma omp parallel num_threads(2)
#pragma omp masked
  probe("region body");
}

static void nested_region(void) {
#pragma omp parallel num_threads(2)
#pragma omp masked
#pragma omp parallel num_threads(2)
#pragma omp masked
  probe("nested region body");
}

static void tasks(void) {
  static atomic_int step;
#pragma omp parallel num_threads(2)
#pragma omp masked
  {
    /* The first task keeps the only worker busy, so the primary runs the second itself. */
#pragma omp task
    {
      probe("stolen task");
      for (step = 1; step != 2;) sched_yield();
    }
    while (step != 1) sched_yield();
#pragma omp task
    {
      probe("task inside a taskwait");
      step = 2;
    }
#pragma omp taskwait
#pragma omp taskwait
  }
}

static void barrier(void) {
#pragma omp parallel num_threads(2)
  {
#pragma omp barrier
#pragma omp barrier
  }
}

static void nested_lock(void) {
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
  omp_set_nest_lock(&lock);
  omp_set_nest_lock(&lock);
  omp_unset_nest_lock(&lock);
  omp_unset_nest_lock(&lock);
}

int main(void) {
  omp_set_max_active_levels(2);
  probe("case region");
  region();
  probe("case nested region");
  nested_region();
  probe("case tasks");
  tasks();
  probe("case nested lock");
  nested_lock();
  probe("case barrier");
  barrier();
  probe("case exit");
}
