/* The native methods of jompt.internal.nativetools.Bridge. Each only translates its arguments. */
#include <jni.h>
#include <stdlib.h>

#include "construct.h"
#include "region.h"
#include "scope.h"
#include "task.h"
#include "waiting.h"

#define STATIC_METHOD JNIEnv *env __attribute__((unused)), jclass type __attribute__((unused))

/* Runs the statement that follows with `thread` set, unless the event must be left out. */
#define IN_EVENT(tool)                                                     \
  for (struct thread *thread = thread_enter(&tools[tool]); thread != NULL; \
       thread_leave(thread), thread = NULL)

/* A site's codeptr_ra points into this array, so it is readable and no real code's address. */
static char site_space[1 << 20];

static const void *address(jlong site) { return (const void *)(uintptr_t)site; }

static jlong siteSpace(STATIC_METHOD) { return (jlong)(uintptr_t)site_space; }

static jint siteSpaceSize(STATIC_METHOD) { return sizeof site_space; }

/* The life of a tool. */

static void throw_refusal(JNIEnv *env, const char *reason) {
  jclass error = (*env)->FindClass(env, "java/lang/UnsatisfiedLinkError");
  if (error != NULL) {
    (*env)->ThrowNew(env, error, reason);
  }
}

static jint start(STATIC_METHOD, jbyteArray path) {
  jbyte *bytes = (*env)->GetByteArrayElements(env, path, NULL);
  if (bytes == NULL) {
    return -1;
  }
  const char *reason = NULL;
  int tool = tool_start((const char *)bytes, "jompt " JOMPT_VERSION, &reason);
  if (tool < 0) {
    throw_refusal(env, reason);
  }
  (*env)->ReleaseByteArrayElements(env, path, bytes, JNI_ABORT);
  return tool;
}

static void setAnswer(STATIC_METHOD, jint tool, jint callback, jint answer) {
  int slot = callback_slot(callback);
  if (slot >= 0) {
    tools[tool].answers[slot] = answer;
  }
}

static jboolean initialize(STATIC_METHOD, jint tool) { return tool_initialize(&tools[tool]); }

static jboolean isRegistered(STATIC_METHOD, jint tool, jint callback) {
  return callback_slot(callback) >= 0 && tool_callback(&tools[tool], callback) != NULL;
}

static jboolean isFinished(STATIC_METHOD, jint tool) { return tools[tool].phase == TOOL_FINISHED; }

static void finish(STATIC_METHOD, jint tool) { tool_finish(&tools[tool]); }

static jlong dropped(STATIC_METHOD, jint tool) { return (jlong)tools[tool].dropped; }

static jint unendedThreads(STATIC_METHOD, jint tool) { return tools[tool].unended_threads; }

/* Threads, regions and constructs. */

static void threadBegin(STATIC_METHOD, jint tool, jint thread_type, jint pool_size, jint index) {
  thread_begin(&tools[tool], thread_type, pool_size, index);
}

static void threadEnd(STATIC_METHOD, jint tool) { thread_end(&tools[tool]); }

static jlong regionBegin(STATIC_METHOD, jint tool, jint size, jint flags, jlong site) {
  handle_t region = NO_HANDLE;
  IN_EVENT(tool) { region = region_begin(thread, size, flags, address(site)); }
  return (jlong)region;
}

static void memberBegin(STATIC_METHOD, jint tool, jlong region, jint size, jint index) {
  IN_EVENT(tool) { member_begin(thread, region, size, index); }
}

static void constructBegin(STATIC_METHOD, jint tool, jint scope, jint kind, jlong count,
                           jlong site) {
  IN_EVENT(tool) { construct_begin(thread, scope, kind, count, address(site)); }
}

static void scopeEnd(STATIC_METHOD, jint tool, jint scope) {
  IN_EVENT(tool) { scope_close(thread, scope); }
}

static void dispatch(STATIC_METHOD, jint tool, jint kind, jlong site) {
  IN_EVENT(tool) { construct_dispatch(thread, kind, address(site)); }
}

static void waitBegin(STATIC_METHOD, jint tool, jint state, jlong wait_id) {
  IN_EVENT(tool) { wait_begin(thread, state, wait_id); }
}

static void waitEnd(STATIC_METHOD, jint tool) {
  IN_EVENT(tool) { wait_end(thread); }
}

/* Tasks. */

static jlong taskCreate(STATIC_METHOD, jint tool, jint flags, jboolean has_dependences,
                        jlong site) {
  handle_t task = NO_HANDLE;
  IN_EVENT(tool) { task = task_create(thread, flags, has_dependences, address(site)); }
  return (jlong)task;
}

static void taskRun(STATIC_METHOD, jint tool, jlong task) {
  IN_EVENT(tool) { task_run(thread, task); }
}

/* Both ends free the task's record even if the event is left out. */

static void taskComplete(STATIC_METHOD, jint tool, jlong task, jint status) {
  IN_EVENT(tool) { task_complete(thread, status); }
  task_discard(NULL, task);
}

static void taskDiscard(STATIC_METHOD, jint tool, jlong task) {
  IN_EVENT(tool) { task_discard(thread, task); }
  task_discard(NULL, task);
}

static jlong taskData(STATIC_METHOD, jlong task) { return (jlong)task_data(task).value; }

static void cancel(STATIC_METHOD, jint tool, jlong task, jint flags, jlong site) {
  IN_EVENT(tool) { task_cancel(thread, task, flags, address(site)); }
}

static void dependences(STATIC_METHOD, jint tool, jlong task, jlongArray futures) {
  jsize count = (*env)->GetArrayLength(env, futures);
  ompt_dependence_t *list = calloc(count, sizeof *list);
  if (list == NULL) {
    tools[tool].dropped++;
    return;
  }
  for (jsize i = 0; i < count; i++) {
    jlong wait_id;
    (*env)->GetLongArrayRegion(env, futures, i, 1, &wait_id);
    list[i].variable.value = wait_id;
    list[i].dependence_type = i < count - 1 ? ompt_dependence_type_in : ompt_dependence_type_out;
  }
  IN_EVENT(tool) { task_dependences(thread, task, list, count); }
  free(list);
}

static void taskDependence(STATIC_METHOD, jint tool, jlong source, jlong sink) {
  IN_EVENT(tool) { task_dependence(thread, source, sink); }
}

/* Mutexes. */

static void lockInit(STATIC_METHOD, jint tool, jint kind, jlong wait_id, jlong site) {
  const unsigned unknown_implementation = 0;
  IN_EVENT(tool) {
    FIRE_AS(ompt_callback_mutex_acquire_t, thread->tool, ompt_callback_lock_init, kind, NO_HINT,
            unknown_implementation, wait_id, address(site));
  }
}

static void lockDestroy(STATIC_METHOD, jint tool, jint kind, jlong wait_id) {
  IN_EVENT(tool) {
    FIRE_AS(ompt_callback_mutex_t, thread->tool, ompt_callback_lock_destroy, kind, wait_id, NULL);
  }
}

static void mutexAcquire(STATIC_METHOD, jint tool, jint kind, jint implementation, jlong wait_id,
                         jlong site) {
  IN_EVENT(tool) { mutex_acquire(thread, kind, implementation, wait_id, address(site)); }
}

static void mutexAcquired(STATIC_METHOD, jint tool, jint kind, jlong wait_id, jlong site) {
  IN_EVENT(tool) { mutex_acquired(thread, kind, wait_id, address(site)); }
}

static void mutexReleased(STATIC_METHOD, jint tool, jint kind, jlong wait_id, jlong site) {
  IN_EVENT(tool) {
    FIRE_AS(ompt_callback_mutex_t, thread->tool, ompt_callback_mutex_released, kind, wait_id,
            address(site));
  }
}

static void nestLock(STATIC_METHOD, jint tool, jint endpoint, jlong wait_id, jlong site) {
  IN_EVENT(tool) { mutex_nest(thread, endpoint, wait_id, address(site)); }
}

static jint controlTool(STATIC_METHOD, jint tool, jint command, jint modifier, jlong number,
                        jstring text) {
  enum { NO_CALLBACK = -1 };
  int answer = NO_CALLBACK;
  const char *chars = text == NULL ? NULL : (*env)->GetStringUTFChars(env, text, NULL);
  void *argument = text == NULL ? (void *)(uintptr_t)number : (void *)chars;
  IN_EVENT(tool) {
    ompt_callback_control_tool_t callback =
        (ompt_callback_control_tool_t)tool_callback(thread->tool, ompt_callback_control_tool);
    if (callback != NULL) {
      thread->in_control_tool = true;
      answer = callback(command, modifier, argument, NULL);
      thread->in_control_tool = false;
    }
  }
  if (chars != NULL) {
    (*env)->ReleaseStringUTFChars(env, text, chars);
  }
  return answer;
}

/* Extensions. */

static void pool(STATIC_METHOD, jint tool, jint number, jlong id, jstring name) {
  const char *chars = (*env)->GetStringUTFChars(env, name, NULL);
  if (chars != NULL) {
    IN_EVENT(tool) { FIRE_AS(jompt_callback_pool_begin_t, thread->tool, number, id, chars); }
    (*env)->ReleaseStringUTFChars(env, name, chars);
  }
}

static void taskFailed(STATIC_METHOD, jint tool, jlong task, jstring exception_class) {
  const char *chars = (*env)->GetStringUTFChars(env, exception_class, NULL);
  if (chars != NULL) {
    IN_EVENT(tool) { task_failed(thread, task, chars); }
    (*env)->ReleaseStringUTFChars(env, exception_class, chars);
  }
}

static void resultRead(STATIC_METHOD, jint tool, jlong data) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_result_read, (ompt_data_t){.value = data}); }
}

static void barrierArrive(STATIC_METHOD, jint tool, jlong barrier, jint phase,
                          jboolean deregisters) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_barrier_arrive, barrier, phase, deregisters); }
}

static void barrierRegister(STATIC_METHOD, jint tool, jlong barrier, jint parties) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_barrier_register, barrier, parties); }
}

static void resourceTaken(STATIC_METHOD, jint tool, jlong resource, jint units) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_resource_taken, resource, units); }
}

static void resourceReturned(STATIC_METHOD, jint tool, jlong resource, jint units) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_resource_returned, resource, units); }
}

static void completerCount(STATIC_METHOD, jint tool, jlong completer, jboolean last) {
  IN_EVENT(tool) { FIRE(thread->tool, jompt_callback_completer_count, completer, last); }
}

#define METHOD(name, signature) {#name, signature, (void *)name}
#define STRING "Ljava/lang/String;"

static const JNINativeMethod methods[] = {
    METHOD(siteSpace, "()J"),
    METHOD(siteSpaceSize, "()I"),
    METHOD(start, "([B)I"),
    METHOD(setAnswer, "(III)V"),
    METHOD(initialize, "(I)Z"),
    METHOD(isRegistered, "(II)Z"),
    METHOD(isFinished, "(I)Z"),
    METHOD(finish, "(I)V"),
    METHOD(dropped, "(I)J"),
    METHOD(unendedThreads, "(I)I"),
    METHOD(threadBegin, "(IIII)V"),
    METHOD(threadEnd, "(I)V"),
    METHOD(regionBegin, "(IIIJ)J"),
    METHOD(memberBegin, "(IJII)V"),
    METHOD(constructBegin, "(IIIJJ)V"),
    METHOD(scopeEnd, "(II)V"),
    METHOD(dispatch, "(IIJ)V"),
    METHOD(waitBegin, "(IIJ)V"),
    METHOD(waitEnd, "(I)V"),
    METHOD(taskCreate, "(IIZJ)J"),
    METHOD(taskRun, "(IJ)V"),
    METHOD(taskComplete, "(IJI)V"),
    METHOD(taskDiscard, "(IJ)V"),
    METHOD(taskData, "(J)J"),
    METHOD(cancel, "(IJIJ)V"),
    METHOD(dependences, "(IJ[J)V"),
    METHOD(taskDependence, "(IJJ)V"),
    METHOD(lockInit, "(IIJJ)V"),
    METHOD(lockDestroy, "(IIJ)V"),
    METHOD(mutexAcquire, "(IIIJJ)V"),
    METHOD(mutexAcquired, "(IIJJ)V"),
    METHOD(mutexReleased, "(IIJJ)V"),
    METHOD(nestLock, "(IIJJ)V"),
    METHOD(controlTool, "(IIIJ" STRING ")I"),
    METHOD(pool, "(IIJ" STRING ")V"),
    METHOD(taskFailed, "(IJ" STRING ")V"),
    METHOD(resultRead, "(IJ)V"),
    METHOD(barrierArrive, "(IJIZ)V"),
    METHOD(barrierRegister, "(IJI)V"),
    METHOD(resourceTaken, "(IJI)V"),
    METHOD(resourceReturned, "(IJI)V"),
    METHOD(completerCount, "(IJZ)V"),
};

/* Methods that the JVM had to look up by name would need native access for all of jompt. */
JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved __attribute__((unused))) {
  JNIEnv *env;
  if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
    return JNI_ERR;
  }
  jclass bridge = (*env)->FindClass(env, "jompt/internal/nativetools/Bridge");
  jint count = sizeof methods / sizeof *methods;
  if (bridge == NULL || (*env)->RegisterNatives(env, bridge, methods, count) != JNI_OK) {
    return JNI_ERR;
  }
  return JNI_VERSION_1_8;
}
