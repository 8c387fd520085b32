// `Bench FOLDER [FILTER]` times the workloads through the Swift package.
//
// Each line of output is an interface, a format, a case and nanoseconds, separated by tabs.

import Cases
import Foundation

let minTries = 3
let minDuration: UInt64 = 500_000_000

var nanoseconds: UInt64 { DispatchTime.now().uptimeNanoseconds }

@MainActor
func fastest(_ job: Job) throws -> UInt64 {
    let started = nanoseconds
    var (tries, shortest) = (0, UInt64.max)
    while tries < minTries || nanoseconds - started < minDuration {
        let before = nanoseconds
        try job()
        shortest = min(shortest, nanoseconds - before)
        tries += 1
    }
    return shortest
}

let arguments = CommandLine.arguments.dropFirst()
guard let folder = arguments.first else {
    FileHandle.standardError.write(Data("usage: Bench FOLDER [FILTER]\n".utf8))
    exit(2)
}
let filter = arguments.dropFirst().first ?? ""

for (format, setUp) in formats {
    for workload in try Case.all(in: URL(fileURLWithPath: "\(folder)/\(format).txt"))
    where filter.isEmpty || "\(format) \(workload.name)".contains(filter) {
        print("Swift", format, workload.name, try fastest(setUp(workload)), separator: "\t")
    }
}
