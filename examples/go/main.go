// This program verifies the attestation on standard input, against an anchor if one is named.
//
//	go run . ../records/savings.anchor.json < ../records/savings.json
package main

import (
	"errors"
	"fmt"
	"os"

	"kryverify"
)

func main() {
	var options kryverify.AttestationOptions
	if len(os.Args) > 1 {
		anchor, err := os.ReadFile(os.Args[1])
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
		options.Anchor = anchor
	}

	attestation, err := kryverify.VerifyAttestationReader(os.Stdin, &options)
	if err != nil {
		fmt.Println(err)
		if errors.Is(err, kryverify.ErrNotChecked) {
			os.Exit(2) // Nothing is known, so this is no sign of forgery.
		}
		os.Exit(1)
	}
	fmt.Printf("VALID: %d links, %d of them vouched for by an anchor\n", attestation.Links, attestation.AnchoredLinks)
	if savings := attestation.Savings; savings != nil {
		fmt.Printf("%.4f KRY\n", savings.TotalKRY)
	}
}
