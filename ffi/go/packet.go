package kryverify

// #include "kryverify.h"
import "C"

import (
	"io/fs"
	"os"
	"time"
)

// PacketOptions are what the caller asks of a packet. The zero value requires the internal scope.
type PacketOptions struct {
	Require ScopeRequirement // A lower scope gives ReasonScopeTooLow.
}

// A ScopeRequirement is the lowest ship scope that is valid.
type ScopeRequirement int32

const (
	// RequireInternal accepts ScopeInternal and ScopeExternal.
	RequireInternal ScopeRequirement = C.KRY_REQUIRE_SCOPE_INTERNAL
	// RequireExternal accepts only ScopeExternal.
	RequireExternal ScopeRequirement = C.KRY_REQUIRE_SCOPE_EXTERNAL
	// RequireNone accepts even ScopeDoNotShip: the artifact need only be truthful.
	RequireNone ScopeRequirement = C.KRY_REQUIRE_SCOPE_NONE
)

// VerifyPacketDir verifies the KRY verified-savings packet in a directory. It reads nothing outside the directory,
// and follows no symlink in it. Everything in artifact.json is derived again from the other files.
//
// Success shows that the artifact truthfully reports its inputs, and that their gates give ScopeInternal or higher.
// Nothing in a packet is signed, so one party may have written all of it.
func VerifyPacketDir(dir string, now time.Time) (*Packet, error) {
	return VerifyPacketDirWith(dir, now, PacketOptions{})
}

// VerifyPacketDirWith is [VerifyPacketDir] with options.
func VerifyPacketDirWith(dir string, now time.Time, options PacketOptions) (*Packet, error) {
	if err := refuseFile(dir); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, notChecked(ReasonUnreadable, err)
	}
	defer root.Close()
	return VerifyPacketWith(withoutLinks{root}, now, options)
}

// VerifyPacket is as [VerifyPacketDir] for a packet at the root of any file system, such as a [archive/zip.Reader].
func VerifyPacket(files fs.FS, now time.Time) (*Packet, error) {
	return VerifyPacketWith(files, now, PacketOptions{})
}

// VerifyPacketWith is [VerifyPacket] with options.
func VerifyPacketWith(files fs.FS, now time.Time, options PacketOptions) (*Packet, error) {
	if isNil(files) {
		return nil, notChecked(ReasonNullPointer, nil)
	}
	var loan loan
	defer loan.end()
	dir, err := readDirectory(files, &loan)
	if err != nil {
		return nil, err
	}
	entries, count := lend(&loan, dir.entries...), size(dir.entries)
	asked := C.kry_packet_options{require: C.kry_scope_requirement(options.Require)}
	var out C.kry_packet
	var fault C.kry_packet_fault
	var json [C.KRY_PACKET_JSON_SIZE]C.char
	if err := withWorkspace(C.kry_packet_workspace_size(entries, count), func(work memory, report *C.kry_report) bool {
		return C.kry_verify_packet_with(work.at(), work.size(), report, &out, &fault, &json[0], size(json[:]),
			entries, count, C.int64_t(now.Unix()), &asked) == C.KRY_VALID
	}); err != nil {
		if err.Packet = faultOf(&fault, textOf(json[:])); err.Reason == ReasonUnreadable && err.Packet != nil {
			err.Err = dir.readErrs[err.Packet.File]
		}
		if err.Reason == ReasonScopeTooLow {
			err.Packet.Figures = (*PacketFigures)(packetOf(&fault.figures, err.Packet.report))
		}
		return nil, err
	}
	return packetOf(&out, textOf(json[:])), nil
}

// A PacketFault tells where a packet is not valid. A text that does not apply is "".
//
// These texts come from the packet: print them with %q. Long ones are cut short, and private text is withheld.
type PacketFault struct {
	File             string // The entry at fault. The error's Offset counts from its start.
	Pointer          string // The JSON pointer to the value at fault, in the artifact or the checklist.
	Saved            string // What stands there, or the line of the FinOps report.
	Derived          string // What should stand there.
	Message          string // All of this with the reason, for a person.
	UnknownToolchain bool   // The packet names another revision of the builder, whose rules may differ from these.
	Rules            string // The rules that the packet was held to, if it came as far as that.

	// With ReasonScopeTooLow: the gates that fail, and all else that was derived. Otherwise nil.
	Figures *PacketFigures

	report string // The whole refusal, as the library wrote it in JSON.
}

// PacketFigures have the fields of a [Packet], for one that is truthful but not valid.
type PacketFigures Packet

func faultOf(fault *C.kry_packet_fault, report string) *PacketFault {
	if fault.message[0] == 0 {
		return nil
	}
	return &PacketFault{
		File:             textOf(fault.file[:]),
		Pointer:          textOf(fault.pointer[:]),
		Saved:            textOf(fault.saved[:]),
		Derived:          textOf(fault.derived[:]),
		Message:          textOf(fault.message[:]),
		UnknownToolchain: bool(fault.unknown_toolchain),
		Rules:            textOf(fault.rules[:]),
		report:           report,
	}
}
