#include "project/builder/state.h"

#include "formats/archive/location.h"
#include "formats/base/hash.h"
#include "formats/base/paths.h"

namespace ogrecook::project {
namespace {

// Then the file digests, each phase's evidence and records, and a checksum of all that.
constexpr std::string_view kStateSignature = "ogrecook state 1\n";

}  // namespace

BuildState::BuildState(const std::string& outputFolder) : path_(statePath(outputFolder, "state")) {
    try {
        load();
    } catch (const Error&) {
        phases_ = {};
        digests_.emplace();
        bytes_ = {};
    }
}

void BuildState::load() {
    bytes_ = os::readFile(path_);
    ByteReader reader(bytes_.bytes(), path_);
    reader.require(kStateSignature.size() + sizeof(uint64_t));
    const ByteSpan contents = bytes_.bytes().first(bytes_.size() - sizeof(uint64_t));
    if (asText(reader.take(kStateSignature.size())) != kStateSignature ||
        loadUnaligned<uint64_t>(contents.data() + contents.size()) != hash64(contents)) {
        reader.fail("build/bad-state", "the state is damaged or of another version");
    }
    digests_->load(reader);
    for (PhaseState& phase : phases_) {
        if (reader.readBool()) phase.evidence = takeFacts(reader);
        const auto count = reader.read<uint32_t>();
        reader.require(count);
        phase.records.reserve(count);
        for (uint32_t index = 0; index < count; ++index) {
            const size_t size = takeCounted(reader).size();
            auto record = std::make_shared<const Record>(decodeRecord(bytes_.slice(reader.offset() - size, size)));
            phase.records.emplace(record->task, record);
        }
    }
}

void BuildState::save(bool complete) const {
    std::string bytes(kStateSignature);
    bytes.reserve(bytes_.size());
    digests_->save(bytes, !complete);
    for (const PhaseState& phase : phases_) {
        appendNumber<uint8_t>(bytes, phase.evidence ? 1 : 0);
        if (phase.evidence) appendFacts(bytes, *phase.evidence);
        appendNumber<uint32_t>(bytes, phase.records.size());
        for (const auto& [task, record] : phase.records) appendCounted(bytes, record->bytes.text());
    }
    appendNumber(bytes, hash64(asBytes(bytes)));
    replaceFile(path_, asBytes(bytes));
}

std::string statePath(const std::string& outputFolder, std::string_view name) {
    return joinPath(joinPath(outputFolder, kBuildStateFolder), name);
}

void replaceFile(const std::string& path, ByteSpan bytes) {
    os::PendingFile file(path);
    file.append(bytes);
    file.publish();
}

}  // namespace ogrecook::project
