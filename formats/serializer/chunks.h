#pragma once

// What binary meshes and skeletons have in common. A file starts with the number 0x1000, which gives its byte order,
// and a line that names its version. Chunks follow: a 16-bit id, a 32-bit length that counts these six bytes too,
// the chunk's own fields, then the chunks inside it. Text ends at a newline.
//
// OGRE reads by content and has written wrong lengths for years, so a length is trusted only where the format
// leaves no other way.

#include <functional>

#include "formats/base/byte_writer.h"
#include "formats/serializer/base_key.h"

namespace ogrecook {

constexpr size_t kChunkHeaderSize = 6;

// The version line, such as "[Serializer_v1.10]"; empty unless the bytes start as such a file does.
std::string_view serializerVersion(ByteSpan bytes);

class ChunkReader : public ByteReader {
public:
    // Reads past the version line, which the bytes must have.
    ChunkReader(ByteSpan bytes, std::string_view file);

    // Steps into the next chunk if it has this id.
    template <class Id>
    bool enter(Id id) {
        if (remaining() < kChunkHeaderSize || nextId() != static_cast<uint16_t>(id)) return false;
        enterAny();
        return true;
    }

    // Steps into a chunk that must come next. `what` is a literal: "the submesh's vertices".
    template <class Id>
    void expect(Id id, std::string_view what) {
        describe(what);
        require(kChunkHeaderSize);
        if (!enter(id)) failMissing(what);
    }

    uint16_t enterAny() {
        chunkStart_ = offset();
        const auto id = read<uint16_t>();
        chunkLength_ = read<uint32_t>();
        return id;
    }

    // Of the chunk entered last.
    size_t chunkStart() const { return chunkStart_; }
    uint32_t chunkLength() const { return chunkLength_; }
    [[noreturn]] void failChunk(std::string_view code, std::string message) const;
    // Throws if it claims to go on past the end of the file. This finds a file cut between two inner chunks.
    void requireWholeChunk(std::string_view what);
    // Steps over it, with a warning if it held anything.
    void skipUnknownChunk(uint16_t id, Diagnostics& diagnostics);

    // How many chunks of one id and size come next, for reserving room.
    size_t countRun(uint16_t id, size_t fieldsSize) const;

    std::string readLine();
    // Seconds, which must be finite for keys to have an order.
    float readTime();
    BaseKey readBaseKey();

private:
    uint16_t idAt(const uint8_t* header) const {
        return static_cast<uint16_t>(order() == ByteOrder::Little ? header[0] | header[1] << 8
                                                                  : header[1] | header[0] << 8);
    }
    uint16_t nextId() const { return idAt(peek().data()); }
    [[noreturn]] void failMissing(std::string_view what) const;

    size_t chunkStart_ = 0;
    uint32_t chunkLength_ = 0;
};

class ChunkWriter : public ByteWriter {
public:
    // Writes the version line.
    ChunkWriter(ByteSink& sink, ByteOrder order, std::string_view version);

    // A chunk whose length is known beforehand.
    template <class Id>
    void header(Id id, size_t fieldsSize) {
        write(static_cast<uint16_t>(id));
        write(static_cast<uint32_t>(kChunkHeaderSize + fieldsSize));
    }

    // A chunk around whatever `body` writes.
    template <class Id>
    void chunk(Id id, const std::function<void()>& body) {
        const uint64_t start = offset();
        header(id, 0);
        body();
        patchLength(start);
    }

    void writeLine(std::string_view text);
    void writeBaseKey(const BaseKey& base);

private:
    void patchLength(uint64_t start);
};

}  // namespace ogrecook
