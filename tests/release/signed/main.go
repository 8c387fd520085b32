// This program makes the call that takes the most stack, on a thread that is not the first.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"kryverify"
)

func init() { runtime.LockOSThread() }

func read(name string) []byte {
	contents, err := os.ReadFile(filepath.Join(os.Args[1], name))
	if err != nil {
		log.Fatal(err)
	}
	return contents
}

func main() {
	result := make(chan error)
	go func() {
		proof := kryverify.Proof{Signature: read("savings.sig.json"), Signer: read("signer.pub")}
		_, err := kryverify.VerifySignedAttestation(read("savings.json"), proof, nil)
		result <- err
	}()
	if err := <-result; err != nil {
		log.Fatal(err)
	}
	fmt.Println("VALID")
}
