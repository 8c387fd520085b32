// Bench times the workloads through the Go package, and their signatures through the standard library.
//
//	bench FOLDER [FILTER]
//
// Each line of output is an interface, a format, a case and nanoseconds, separated by tabs.
package main

import (
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"kryverify"
	"kryverify/internal/cases"
)

const minTries, minTime = 3, 500 * time.Millisecond

// A call does the timed work of a case, and reports on each record.
type call func(report func(error))

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: bench FOLDER [FILTER]")
	}
	folder, filter := os.Args[1], strings.Join(os.Args[2:], " ")
	for _, format := range formats {
		for _, c := range must(cases.Read(filepath.Join(folder, format.name+".txt"))) {
			if !strings.Contains(format.name+" "+c.Text("case"), filter) {
				continue
			}
			measure("Go", format.name, c, format.ours(c))
			if mode := c.Text("mode"); format.crypto != nil && (mode == "plain" || mode == "prepared" || c.Bytes("signer") != nil) {
				measure("Go crypto", format.name, c, format.crypto(c))
			}
		}
	}
}

func measure(label, format string, c cases.Case, run call) {
	shortest, wanted := time.Duration(math.MaxInt64), c.Text("verdict")
	check := func(err error) {
		if !(wanted == "VALID" && err == nil || wanted == "INVALID" && errors.Is(err, kryverify.ErrInvalid)) {
			log.Fatalf("%s %s %s: got %v, want %s", label, format, c.Text("case"), err, wanted)
		}
	}
	for tries, started := 0, time.Now(); tries < minTries || time.Since(started) < minTime; tries++ {
		before := time.Now()
		run(check)
		shortest = min(shortest, time.Since(before))
	}
	fmt.Printf("%s\t%s\t%s\t%d\n", label, format, c.Text("case"), shortest.Nanoseconds())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
