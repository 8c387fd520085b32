// What every batch call shares.

import CKryVerify

/// A batch is copied end to end for C. A group of this many stays in the cache, and still shares its inversions.
private let groupSize = 256

/// Gives `verify` the records a group at a time.
func inGroups<Records: Collection, Outcome>(
    _ records: Records, _ verify: (Records.SubSequence) -> [Outcome]
) -> [Outcome] {
    var outcomes: [Outcome] = []
    outcomes.reserveCapacity(records.count)
    var rest = records[...]
    while !rest.isEmpty {
        let group = rest.prefix(groupSize)
        outcomes += verify(group)
        rest = rest[group.endIndex...]
    }
    return outcomes
}

/// Makes a batch call, and gives each record's output or report.
func outcomes<Output>(
    of records: Pieces, blank: Output, _ call: (ReportPointer, UnsafeMutablePointer<Output>) -> kry_result
) -> [Result<Output, VerificationError>] {
    var reports = Array(repeating: kry_report(), count: records.count)
    var outputs = Array(repeating: blank, count: records.count)
    _ = call(&reports, &outputs)
    return zip(reports, outputs).map { $0.verdict == KRY_VALID ? .success($1) : .failure(VerificationError($0)) }
}
