#include "formats/pack/writer.h"

#include <xxhash.h>

#include <cassert>
#include <cstdlib>

#include "formats/base/diagnostic.h"
#include "formats/base/hash.h"
#include "formats/pack/container.h"
#include "formats/pack/pack.h"
#include "formats/pack/zstd_frames.h"

namespace ogrecook::pack {
namespace {

constexpr std::uint64_t kLeastChunkBytes = 16 << 10;
constexpr std::uint64_t kMostChunkBytes = 1 << 20;
constexpr std::array<std::uint8_t, kSectionAlignment> kPadding{};

struct OutgoingSection {
    DirectoryEntry entry;
    std::vector<ByteSpan> pieces;
};

std::uint64_t sizeOfPieces(std::span<const ByteSpan> pieces) {
    std::uint64_t size = 0;
    for (const ByteSpan piece : pieces) size += piece.size();
    return size;
}

std::uint64_t checksumOfPieces(std::span<const ByteSpan> pieces) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_64bits_reset(state.get());
    for (const ByteSpan piece : pieces) XXH3_64bits_update(state.get(), piece.data(), piece.size());
    return XXH3_64bits_digest(state.get());
}

void compressIfSmaller(OutgoingSection& section, std::deque<Bytes>& storage) {
    std::vector<Bytes> frames = compressFrames(section.pieces);
    if (sizeOfPieces(std::vector<ByteSpan>(frames.begin(), frames.end())) >= section.entry.size) return;
    section.entry.encoding = Encoding::Zstd;
    section.pieces.clear();
    for (Bytes& frame : frames) section.pieces.emplace_back(storage.emplace_back(std::move(frame)));
}

[[noreturn]] void refuseSize() {
    fail("pack/too-large", {}, fmt::format("a pack holds at most {} GiB", kMaxInflatedBytes >> 30),
         "split the scene, or limit the size of its textures");
}

}  // namespace

Writer::Table& Writer::table(const TableId& id, std::size_t recordSize) {
    Table& found = tables_.try_emplace(id.tag, Table{id.version, static_cast<std::uint32_t>(recordSize)}).first->second;
    assert(found.recordSize == recordSize && "two record types share a tag");
    return found;
}

Index Writer::append(const TableId& id, std::size_t recordSize, const void* records, std::size_t count) {
    if (count == 0) return 0;
    Bytes& bytes = table(id, recordSize).bytes;
    const std::size_t first = bytes.size() / recordSize;
    if (first + count >= kNone) refuseSize();
    const auto* start = static_cast<const std::uint8_t*>(records);
    bytes.insert(bytes.end(), start, start + count * recordSize);
    return static_cast<Index>(first);
}

Writer::Allocation Writer::allocate(Heap heap, std::size_t count, std::size_t valueSize) {
    if (count == 0) return {};
    GrowingHeap& growing = heaps_[static_cast<std::size_t>(heap)];
    const std::size_t size = roundUp(count * valueSize, kHeapAlignment);
    if (count > kNone || growing.size + size > kMaxInflatedBytes) refuseSize();

    if (growing.chunks.empty() || growing.chunks.back().capacity - growing.chunks.back().size < size) {
        // calloc leaves fresh pages untouched, so the threads that fill a run share the cost of faulting them in.
        const std::size_t capacity =
            std::max<std::size_t>(size, std::clamp(growing.size, kLeastChunkBytes, kMostChunkBytes));
        std::shared_ptr<std::uint8_t> bytes(static_cast<std::uint8_t*>(std::calloc(capacity, 1)), std::free);
        if (!bytes) throw std::bad_alloc();
        growing.chunks.push_back({std::move(bytes), capacity});
    }
    Chunk& chunk = growing.chunks.back();
    const Allocation place{static_cast<std::uint32_t>(growing.size / kHeapAlignment), chunk.bytes.get() + chunk.size};
    chunk.size += size;
    growing.size += size;
    return place;
}

std::vector<ByteSpan> Writer::finish(Compression compression) {
    std::vector<OutgoingSection> sections;
    for (const auto& [tag, records] : tables_) {
        if (!records.bytes.empty()) sections.push_back({{tag, records.version, records.recordSize}, {records.bytes}});
    }
    for (std::size_t heap = 0; heap < kHeapCount; ++heap) {
        if (heaps_[heap].size == 0) continue;
        sections.push_back({{kHeapSections[heap].tag, kHeapSections[heap].version, 1}});
        for (const Chunk& chunk : heaps_[heap].chunks)
            sections.back().pieces.emplace_back(chunk.bytes.get(), chunk.size);
    }

    std::vector<ByteSpan> pieces(1);
    std::vector<DirectoryEntry> directory;
    std::uint64_t end = sizeof(FileHeader) + sections.size() * sizeof(DirectoryEntry);
    std::uint64_t inflated = 0;
    for (OutgoingSection& section : sections) {
        DirectoryEntry& entry = section.entry;
        entry.size = sizeOfPieces(section.pieces);
        inflated += entry.size;
        if (inflated > kMaxInflatedBytes) refuseSize();
        if (compression == Compression::Zstd) compressIfSmaller(section, finished_);
        entry.offset = roundUp(end, kSectionAlignment);
        entry.storedSize = sizeOfPieces(section.pieces);
        entry.checksum = checksumOfPieces(section.pieces);
        pieces.emplace_back(kPadding.data(), entry.offset - end);
        pieces.insert(pieces.end(), section.pieces.begin(), section.pieces.end());
        end = entry.offset + entry.storedSize;
        directory.push_back(entry);
    }

    const ByteSpan entries = asBytes(directory);
    Bytes& head = finished_.emplace_back(sizeof(FileHeader) + entries.size());
    storeUnaligned(head.data(), FileHeader{.version = kFormatVersion,
                                           .sectionCount = static_cast<std::uint32_t>(directory.size()),
                                           .fileSize = end,
                                           .directoryChecksum = hash64(entries)});
    std::ranges::copy(entries, head.begin() + sizeof(FileHeader));
    pieces.front() = head;
    return pieces;
}

Bytes Writer::finishWhole(Compression compression) {
    const std::vector<ByteSpan> pieces = finish(compression);
    Bytes whole;
    whole.reserve(sizeOfPieces(pieces));
    for (const ByteSpan piece : pieces) whole.insert(whole.end(), piece.begin(), piece.end());
    return whole;
}

}  // namespace ogrecook::pack
