import CKryVerify
import Foundation

extension Packet {
    /// Where a packet is not valid.
    ///
    /// These texts come from the packet: escape them before they reach a terminal, as the error's `description` does.
    /// Long ones are cut short, and text that the privacy scan would find is withheld.
    public struct Fault: Hashable, Sendable {
        /// The entry at fault. The error's `offset` counts from its start.
        public let file: String?
        /// The JSON pointer to the value at fault, in the artifact or the checklist.
        public private(set) var pointer: String?
        /// What stands there, or the line of the FinOps report: a scalar as JSON, anything else in words.
        public private(set) var saved: String?
        /// What should stand there.
        public private(set) var derived: String?
        /// All of this with the reason, as a sentence or two for a person.
        public let message: String
        /// The packet names another revision of the builder, whose rules may differ from these.
        public private(set) var hasUnknownToolchain = false
        /// The rules that the packet was held to, if it came as far as that.
        public private(set) var rules: String?
        /// The verdict and all the details as one JSON object. Nil if the packet could not be read.
        public private(set) var json: Data?
        /// With `.scopeTooLow`: the gates that fail, and all else that was derived.
        public private(set) var figures: Figures?

        init?(_ fault: UnsafePointer<kry_packet_fault>, reason: Reason, json: Data) {
            guard !json.isEmpty else { return nil }
            file = String(tuple: fault.pointee.file).nonEmpty
            pointer = String(tuple: fault.pointee.pointer).nonEmpty
            saved = String(tuple: fault.pointee.saved).nonEmpty
            derived = String(tuple: fault.pointee.derived).nonEmpty
            message = String(tuple: fault.pointee.message)
            hasUnknownToolchain = fault.pointee.unknown_toolchain
            rules = String(tuple: fault.pointee.rules).nonEmpty
            self.json = json
            figures = reason == .scopeTooLow ? fault.pointer(to: \.figures).map(Figures.init) : nil
        }

        init(file: String, message: String) {
            self.file = file
            self.message = message
        }

        /// The message, with an escape for whatever could move the cursor or reorder the line.
        var printableMessage: String {
            let hidden: [Unicode.GeneralCategory] = [.control, .format, .lineSeparator, .paragraphSeparator]
            return message.unicodeScalars
                .map { hidden.contains($0.properties.generalCategory) ? $0.escaped(asASCII: true) : String($0) }
                .joined()
        }
    }
}
