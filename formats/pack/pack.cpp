#include "formats/pack/pack.h"

#include <algorithm>
#include <cassert>

#include "formats/base/byte_reader.h"
#include "formats/base/hash.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/pack/container.h"
#include "formats/pack/validate.h"
#include "formats/pack/zstd_frames.h"

namespace ogrecook::pack {
namespace {

constexpr std::uint32_t kMaxSections = 1024;
constexpr std::size_t kBytesWorthThreads = std::size_t{4} << 20;
constexpr const char* kCookAgain = "copy or cook the pack again";

FileHeader readHeader(ByteReader& reader) {
    if (!looksLikePack(reader.peek()))
        fail("pack/not-a-pack", reader.place(), "this is not a pack",
             "`ogrecook cook` makes one of a model or a scene");
    const std::size_t size = reader.remaining();
    reader.describe("the pack's header");
    const auto header = reader.read<FileHeader>();
    if (header.magic != kMagic)
        fail("pack/damaged", reader.placeAt(0), "the pack was copied as text, which changed its line ends",
             "transfer it as binary; in git, put `*.pack binary` in .gitattributes");
    if (header.version != kFormatVersion)
        fail("pack/version", reader.placeAt(offsetof(FileHeader, version)),
             fmt::format("the pack has format version {}, and this program reads version {}", header.version,
                         kFormatVersion),
             "use a newer ogrecook");
    if (header.fileSize != size)
        fail(size < header.fileSize ? "file/truncated" : "pack/damaged",
             reader.placeAt(std::min(size, header.fileSize)),
             fmt::format("the pack should have {} bytes, and has {}", header.fileSize, size), kCookAgain);
    if (header.sectionCount > kMaxSections)
        reader.fail("pack/damaged", fmt::format("the pack claims {} sections", header.sectionCount));
    return header;
}

// The sections must follow one another to the end of the file, so that no byte goes unchecked.
void checkLayout(std::span<const DirectoryEntry> directory, ByteReader& reader) {
    std::uint64_t inflated = 0;
    for (const DirectoryEntry& entry : directory) {
        const auto require = [&](bool holds, std::string_view fault) {
            if (!holds) reader.fail("pack/damaged", fmt::format("section {} {}", toString(entry.tag), fault));
        };
        require(entry.offset == roundUp(reader.offset(), kSectionAlignment), "is out of place");
        require(std::ranges::all_of(reader.take(entry.offset - reader.offset()), [](auto byte) { return byte == 0; }),
                "has stray bytes before it");
        require(std::ranges::count(directory, entry.tag, &DirectoryEntry::tag) == 1, "occurs twice");
        require(entry.recordSize > 0 && entry.size % entry.recordSize == 0, "ends inside a record");
        require(
            entry.encoding == Encoding::Zstd || (entry.encoding == Encoding::Plain && entry.size == entry.storedSize),
            "has an unknown encoding");
        if (entry.size > kMaxInflatedBytes - inflated)
            reader.fail("pack/too-large", fmt::format("the pack holds more than {} GiB", kMaxInflatedBytes >> 30));
        inflated += entry.size;
        reader.skip(entry.storedSize);
    }
    if (!reader.atEnd()) reader.fail("pack/damaged", "there are stray bytes after the last section");
}

Section openSection(const DirectoryEntry& entry, const Blob& file, std::string_view name) {
    const auto refuse = [&](std::string_view fault) {
        fail("pack/damaged", Place::atByte(name, entry.offset),
             fmt::format("section {} {}", toString(entry.tag), fault), kCookAgain);
    };
    Section section{entry.tag,
                    entry.version,
                    entry.recordSize,
                    entry.storedSize,
                    entry.encoding == Encoding::Zstd,
                    file.slice(entry.offset, entry.storedSize)};
    if (hash64(section.bytes.bytes()) != entry.checksum) refuse("does not match its checksum");
    if (section.compressed) {
        const std::optional<Blob> inflated = inflateFrames(section.bytes.bytes(), entry.size);
        if (!inflated) refuse("does not inflate to its stated size");
        section.bytes = *inflated;
    }
    return section;
}

}  // namespace

std::string toString(const Tag& tag) { return printable({tag.data(), tag.size()}); }

bool looksLikePack(ByteSpan bytes) {
    constexpr std::size_t kSignatureBytes = 4;
    return bytes.size() >= kSignatureBytes &&
           std::equal(kMagic.begin(), kMagic.begin() + kSignatureBytes, bytes.begin());
}

Pack::Pack(Blob file, std::string name) : name_(std::move(name)), file_(std::move(file)) {
    assert(reinterpret_cast<std::uintptr_t>(file_.data()) % kHeapAlignment == 0);
    ByteReader reader(file_.bytes(), name_);
    const FileHeader header = readHeader(reader);
    reader.describe("the pack's directory");
    const auto directory = reader.readArray<DirectoryEntry>(header.sectionCount);
    identity_ = hash64(asBytes(directory));
    if (identity_ != header.directoryChecksum)
        fail("pack/damaged", reader.placeAt(sizeof header), "the directory does not match its checksum", kCookAgain);
    reader.describe("a section");
    checkLayout(directory, reader);

    sections_.resize(directory.size());
    const std::size_t grain = file_.size() < kBytesWorthThreads ? kMaxSections : 1;
    parallelRanges(directory.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index)
            sections_[index] = openSection(directory[index], file_, name_);
    });
    for (std::size_t heap = 0; heap < kHeapCount; ++heap) heaps_[heap] = table(kHeapSections[heap], 1);
    validate(*this);
}

ByteSpan Pack::table(const TableId& id, std::size_t recordSize) const {
    for (const Section& section : sections_) {
        if (std::memcmp(section.tag.data(), id.tag.data(), id.tag.size()) != 0) continue;
        if (section.version != id.version || section.recordSize != recordSize)
            fail(
                "pack/version", {name_},
                fmt::format("section {} has version {} with records of {} bytes; this program reads version {} with {}",
                            toString(id.tag), section.version, section.recordSize, id.version, recordSize),
                "use a newer ogrecook, or cook the pack again");
        return section.bytes.bytes();
    }
    return {};
}

ByteSpan Pack::heapBytes(Heap heap, std::uint32_t block, std::uint64_t size) const {
    if (size == 0) return {};
    const ByteSpan bytes = this->heap(heap);
    const std::uint64_t start = std::uint64_t{block} * kHeapAlignment;
    if (start + size > bytes.size())
        fail("pack/bad-reference", {name_},
             fmt::format("a record refers to bytes {} to {} of section {}, which has {}", start, start + size,
                         toString(kHeapSections[static_cast<std::size_t>(heap)].tag), bytes.size()));
    return bytes.subspan(start, size);
}

void Pack::refuseRange(const Tag& tag, std::uint64_t index) const {
    fail("pack/bad-reference", {name_}, fmt::format("section {} has no record {}", toString(tag), index));
}

void Pack::refuse(std::string_view cause) const { fail("pack/invalid", {name_}, std::string(cause)); }

}  // namespace ogrecook::pack
