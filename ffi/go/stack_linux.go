package kryverify

/*
#define _GNU_SOURCE
#include <pthread.h>

#include "kryverify.h"

#if !defined(__GLIBC__) && !defined(__ANDROID__)
// Calls run on the stacks of Go's threads, which musl makes too small for the largest. The priority puts this ahead of
// Go's own start, in a Go library too. musl never lowers a size that is already larger.
__attribute__((constructor(101))) static void enlarge_thread_stacks(void) {
	pthread_attr_t attributes;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, 2 * KRY_SIGNED_MAX_STACK);
	pthread_setattr_default_np(&attributes);
	pthread_attr_destroy(&attributes);
}
#endif
*/
import "C"
