#include "formats/serializer/chunks.h"

#include <cmath>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr uint16_t kHeaderId = 0x1000;
constexpr size_t kLongestVersionLine = 64;

}  // namespace

std::string_view serializerVersion(ByteSpan bytes) {
    const std::string_view text = asText(bytes).substr(0, kLongestVersionLine);
    const bool marked =
        text.starts_with(std::string_view("\x00\x10[", 3)) || text.starts_with(std::string_view("\x10\x00[", 3));
    const size_t end = text.find('\n');
    return marked && end != std::string_view::npos ? text.substr(sizeof kHeaderId, end - sizeof kHeaderId) : "";
}

ChunkReader::ChunkReader(ByteSpan bytes, std::string_view file) : ByteReader(bytes, file) {
    describe("the header");
    if (read<uint16_t>() != kHeaderId) setOrder(ByteOrder::Big);
    if (readUntil('\n').ends_with('\r')) {
        ogrecook::fail("file/line-ends-changed", placeAt(offset() - 2),
                       "this binary file was damaged by a conversion of line ends",
                       "fetch it again as binary; in git, mark it so in .gitattributes");
    }
}

void ChunkReader::failChunk(std::string_view code, std::string message) const {
    ogrecook::fail(code, placeAt(chunkStart_), std::move(message));
}

void ChunkReader::failMissing(std::string_view what) const {
    fail("file/missing-chunk", fmt::format("expected {}, found chunk 0x{:04X}", what, nextId()));
}

void ChunkReader::requireWholeChunk(std::string_view what) {
    describe(what);
    const size_t done = offset() - chunkStart_;
    constexpr size_t kWritersSlack = 32;  // some overstate a length by a few bytes
    if (chunkLength_ > done + remaining() + kWritersSlack) require(chunkLength_ - done);
}

void ChunkReader::skipUnknownChunk(uint16_t id, Diagnostics& diagnostics) {
    if (chunkLength_ < kChunkHeaderSize || chunkLength_ - kChunkHeaderSize > remaining()) {
        failChunk("file/unknown-chunk",
                  fmt::format("the file is damaged: chunk 0x{:04X} is unknown here, and its length of {} is impossible",
                              id, chunkLength_));
    }
    skip(chunkLength_ - kChunkHeaderSize);
    if (chunkLength_ == kChunkHeaderSize) return;
    diagnostics.warning(
        "file/unknown-chunk", placeAt(chunkStart_),
        fmt::format("chunk 0x{:04X}, of {}, is unknown here and was skipped", id, counted(chunkLength_, "byte")));
}

size_t ChunkReader::countRun(uint16_t id, size_t fieldsSize) const {
    // Gallops and bisects, so it can be fooled by what follows the run: a guess is enough.
    const size_t stride = kChunkHeaderSize + fieldsSize;
    const size_t most = remaining() / stride;
    const auto continuesAt = [&](size_t index) { return idAt(peek().data() + index * stride) == id; };
    size_t count = 0;
    size_t step = 1;
    for (; count + step <= most && continuesAt(count + step - 1); step *= 2) count += step;
    for (; step > 0; step /= 2) {
        if (count + step <= most && continuesAt(count + step - 1)) count += step;
    }
    return count;
}

std::string ChunkReader::readLine() {
    std::string line = readUntil('\n');
    if (line.ends_with('\r')) line.pop_back();  // as the engine does
    return line;
}

float ChunkReader::readTime() {
    const auto time = read<float>();
    if (!std::isfinite(time)) failChunk("file/not-a-number", "a time is not a number");
    return time;
}

BaseKey ChunkReader::readBaseKey() { return {readLine(), readTime()}; }

ChunkWriter::ChunkWriter(ByteSink& sink, ByteOrder order, std::string_view version) : ByteWriter(sink, order) {
    write(kHeaderId);
    writeLine(version);
}

void ChunkWriter::writeLine(std::string_view text) {
    if (text.find('\n') != std::string_view::npos) {
        fail("file/unstorable-name", {}, fmt::format("the name '{}' has a line break, which OGRE cannot store", text));
    }
    writeText(text);
    write('\n');
}

void ChunkWriter::writeBaseKey(const BaseKey& base) {
    writeLine(base.animation);
    write(base.time);
}

void ChunkWriter::patchLength(uint64_t start) {
    const uint64_t length = offset() - start;
    if (length > UINT32_MAX) fail("limit/file-size", {}, "the output would pass 4 GiB, the most that the format holds");
    patch(start + sizeof(uint16_t), static_cast<uint32_t>(length));
}

}  // namespace ogrecook
