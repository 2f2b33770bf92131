#pragma once

// What a job that succeeded read, asked, wrote and said. The build's state and the shared cache both keep these.

#include "formats/base/byte_reader.h"

namespace ogrecook::project {

// A path and its digest, or a question and its answer.
struct Fact {
    std::string_view subject;
    std::string_view value;

    auto operator<=>(const Fact&) const = default;
};

// Its texts lie in `bytes`, so thousands can be read without copying.
struct Record {
    Blob bytes;
    std::string_view task;     // Task::key
    std::string_view tool;     // the digest of the program
    std::string_view options;  // and of its options
    std::vector<Fact> inputs;
    std::vector<Fact> lookups;
    std::vector<Fact> outputs;
    std::vector<Diagnostic> diagnostics;
};

// Ignores `record.bytes`; decodeRecord() of the result is a record that owns its texts.
Blob encodeRecord(const Record& record);
// Throws if the bytes are cut short.
Record decodeRecord(Blob bytes);

// Each text is stored after its length, and each list after its count.
void appendCounted(std::string& bytes, std::string_view text);
std::string_view takeCounted(ByteReader& reader);
void appendFacts(std::string& bytes, const std::vector<Fact>& facts);
std::vector<Fact> takeFacts(ByteReader& reader);

template <class Number>
void appendNumber(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace ogrecook::project
