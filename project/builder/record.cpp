#include "project/builder/record.h"

namespace ogrecook::project {
namespace {

void appendPlace(std::string& bytes, const Place& place) {
    appendCounted(bytes, place.file);
    appendNumber(bytes, place.line);
    appendNumber(bytes, place.column);
    appendNumber<uint64_t>(bytes, place.offset ? *place.offset + 1 : 0);
}

Place takePlace(ByteReader& reader) {
    Place place{std::string(takeCounted(reader)), reader.read<uint32_t>(), reader.read<uint32_t>()};
    if (const auto offset = reader.read<uint64_t>()) place.offset = offset - 1;
    return place;
}

void appendDiagnostic(std::string& bytes, const Diagnostic& diagnostic) {
    appendNumber<uint8_t>(bytes, diagnostic.severity == Severity::Note ? 1 : 0);  // a job with errors has no record
    appendPlace(bytes, diagnostic.place);
    for (const auto* text : {&diagnostic.code, &diagnostic.message, &diagnostic.hint, &diagnostic.sourceLine}) {
        appendCounted(bytes, *text);
    }
    appendNumber(bytes, diagnostic.width);
    appendNumber<uint32_t>(bytes, diagnostic.related.size());
    for (const RelatedPlace& related : diagnostic.related) {
        appendPlace(bytes, related.place);
        appendCounted(bytes, related.message);
    }
}

Diagnostic takeDiagnostic(ByteReader& reader) {
    Diagnostic diagnostic{reader.readBool() ? Severity::Note : Severity::Warning};
    diagnostic.place = takePlace(reader);
    for (auto* text : {&diagnostic.code, &diagnostic.message, &diagnostic.hint, &diagnostic.sourceLine}) {
        *text = takeCounted(reader);
    }
    diagnostic.width = reader.read<uint32_t>();
    for (auto count = reader.read<uint32_t>(); count > 0; --count) {
        diagnostic.related.push_back({takePlace(reader), std::string(takeCounted(reader))});
    }
    return diagnostic;
}

}  // namespace

void appendCounted(std::string& bytes, std::string_view text) {
    appendNumber<uint32_t>(bytes, text.size());
    bytes.append(text);
}

std::string_view takeCounted(ByteReader& reader) { return asText(reader.take(reader.read<uint32_t>())); }

void appendFacts(std::string& bytes, const std::vector<Fact>& facts) {
    appendNumber<uint32_t>(bytes, facts.size());
    for (const Fact& fact : facts) {
        appendCounted(bytes, fact.subject);
        appendCounted(bytes, fact.value);
    }
}

std::vector<Fact> takeFacts(ByteReader& reader) {
    const auto count = reader.read<uint32_t>();
    reader.require(count, 2 * sizeof(uint32_t));
    std::vector<Fact> facts(count);
    for (Fact& fact : facts) fact = {takeCounted(reader), takeCounted(reader)};
    return facts;
}

Blob encodeRecord(const Record& record) {
    std::string bytes;
    for (const std::string_view text : {record.task, record.tool, record.options}) appendCounted(bytes, text);
    for (const auto* facts : {&record.inputs, &record.lookups, &record.outputs}) appendFacts(bytes, *facts);
    appendNumber<uint32_t>(bytes, record.diagnostics.size());
    for (const Diagnostic& diagnostic : record.diagnostics) appendDiagnostic(bytes, diagnostic);
    bytes.shrink_to_fit();
    return Blob::from(std::move(bytes));
}

Record decodeRecord(Blob bytes) {
    Record record{std::move(bytes)};
    ByteReader reader(record.bytes.bytes(), "a build record");
    for (auto* text : {&record.task, &record.tool, &record.options}) *text = takeCounted(reader);
    for (auto* facts : {&record.inputs, &record.lookups, &record.outputs}) *facts = takeFacts(reader);
    for (auto count = reader.read<uint32_t>(); count > 0; --count) record.diagnostics.push_back(takeDiagnostic(reader));
    return record;
}

}  // namespace ogrecook::project
