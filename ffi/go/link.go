package kryverify

/*
// A plain -lkryverify would prefer an installed shared library. Apple's linker has no other form.
#cgo !darwin LDFLAGS: -L${SRCDIR} -l:libkryverify.a
#cgo darwin LDFLAGS: -L${SRCDIR} -lkryverify
*/
import "C"
