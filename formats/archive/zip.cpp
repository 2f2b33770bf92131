#include "formats/archive/zip.h"

#include <libdeflate.h>

#include <algorithm>

#include "formats/base/byte_reader.h"

namespace ogrecook {
namespace {

constexpr std::string_view kLocalHeaderSignature = "PK\3\4";
constexpr std::string_view kDirectoryEntrySignature = "PK\1\2";
constexpr std::string_view kEndSignature = "PK\5\6";
constexpr std::string_view kZip64EndSignature = "PK\6\6";
constexpr std::string_view kZip64LocatorSignature = "PK\6\7";
constexpr size_t kEndRecordSize = 22;
constexpr size_t kZip64LocatorSize = 20;
constexpr size_t kLongestComment = 0xFFFF;
constexpr uint16_t kZip64Field = 1;
constexpr uint32_t kSeeZip64Field = 0xFFFFFFFF;
constexpr uint16_t kEncryptedFlag = 1;
constexpr uint16_t kStored = 0;
constexpr uint16_t kDeflated = 8;
constexpr uint64_t kBestDeflateRatio = 1032;

struct DirectoryExtent {
    uint64_t offset = 0;
    uint64_t size = 0;
    uint64_t prefixSize = 0;  // of a self-extractor, which the recorded offsets leave out
};

void expectSignature(ByteReader& reader, std::string_view signature, std::string_view what) {
    const size_t offset = reader.offset();
    if (asText(reader.take(signature.size())) != signature) {
        fail("archive/damaged", reader.placeAt(offset), fmt::format("expected {} here", what));
    }
}

DirectoryExtent findZipDirectory(ByteSpan archive, std::string_view file) {
    const std::string_view text = asText(archive);
    const size_t tailStart = text.size() - std::min(text.size(), kEndRecordSize + kLongestComment);
    const size_t inTail = text.substr(tailStart).rfind(kEndSignature);
    if (inTail == std::string_view::npos) {
        fail("archive/damaged", {std::string(file)}, "this is not a zip archive, or its end is cut off");
    }
    const size_t end = tailStart + inTail;
    ByteReader reader(archive, file);
    reader.describe("the archive's end record");
    DirectoryExtent extent;
    if (end >= kZip64LocatorSize && text.substr(end - kZip64LocatorSize).starts_with(kZip64LocatorSignature)) {
        reader.seek(end - kZip64LocatorSize + 8);  // past the signature and the disk number
        reader.seek(reader.read<uint64_t>());
        expectSignature(reader, kZip64EndSignature, "the zip64 end record");
        reader.skip(36);  // record size, versions, disk numbers, entry counts
        extent.size = reader.read<uint64_t>();
        extent.offset = reader.read<uint64_t>();
        return extent;
    }
    reader.seek(end + 12);  // past the signature, disk numbers and entry counts
    extent.size = reader.read<uint32_t>();
    extent.offset = reader.read<uint32_t>();
    extent.prefixSize = end - std::min<uint64_t>(end, extent.offset + extent.size);
    return extent;
}

void readZip64Sizes(ByteReader fields, ZipMember& member) {
    while (fields.remaining() >= 4) {
        const auto id = fields.read<uint16_t>();
        const auto size = fields.read<uint16_t>();
        ByteReader field = fields.section(std::min<size_t>(size, fields.remaining()));
        if (id != kZip64Field) continue;
        for (uint64_t* value : {&member.size, &member.storedSize, &member.headerOffset}) {
            if (*value == kSeeZip64Field) *value = field.read<uint64_t>();
        }
    }
}

ZipMember readDirectoryEntry(ByteReader& reader) {
    expectSignature(reader, kDirectoryEntrySignature, "a directory entry");
    ZipMember member;
    reader.skip(4);  // versions
    member.flags = reader.read<uint16_t>();
    member.method = reader.read<uint16_t>();
    reader.skip(4);  // time and date
    member.checksum = reader.read<uint32_t>();
    member.storedSize = reader.read<uint32_t>();
    member.size = reader.read<uint32_t>();
    const auto nameSize = reader.read<uint16_t>();
    const auto fieldsSize = reader.read<uint16_t>();
    const auto commentSize = reader.read<uint16_t>();
    reader.skip(8);  // disk number and attributes
    member.headerOffset = reader.read<uint32_t>();
    member.path = asText(reader.take(nameSize));
    std::replace(member.path.begin(), member.path.end(), '\\', '/');
    readZip64Sizes(reader.section(fieldsSize), member);
    reader.skip(commentSize);
    return member;
}

ByteSpan storedBytes(ByteSpan archive, std::string_view file, const ZipMember& member) {
    ByteReader reader(archive, file);
    reader.describe("an archive member");
    reader.seek(member.headerOffset);
    expectSignature(reader, kLocalHeaderSignature, "a member's header");
    reader.skip(22);  // what the directory says too
    const auto nameSize = reader.read<uint16_t>();
    const auto fieldsSize = reader.read<uint16_t>();
    reader.skip(nameSize + fieldsSize);
    return reader.take(member.storedSize);
}

bool inflateExactly(ByteSpan deflated, std::span<uint8_t> target) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    return libdeflate_deflate_decompress(decompressor.get(), deflated.data(), deflated.size(), target.data(),
                                         target.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace

std::vector<ZipMember> readZipDirectory(ByteSpan archive, std::string_view file) {
    const DirectoryExtent extent = findZipDirectory(archive, file);
    ByteReader reader(archive, file);
    reader.describe("the archive's directory");
    reader.seek(extent.prefixSize + extent.offset);
    // The recorded entry count is not used: old tools let it wrap at 65,536.
    ByteReader directory = reader.section(extent.size);
    std::vector<ZipMember> members;
    while (!directory.atEnd()) {
        ZipMember member = readDirectoryEntry(directory);
        member.headerOffset += extent.prefixSize;
        if (!member.path.empty() && !member.path.ends_with('/')) members.push_back(std::move(member));
    }
    return members;
}

Blob readZipMember(ByteSpan archive, std::string_view file, const ZipMember& member) {
    const Place place{fmt::format("{}/{}", file, member.path)};
    if ((member.flags & kEncryptedFlag) != 0) fail("archive/unsupported", place, "the member is encrypted");
    if (member.method != kStored && member.method != kDeflated) {
        fail("archive/unsupported", place, fmt::format("the member is compressed by method {}", member.method),
             "pack the archive again with Deflate, the only method that OGRE and Quake read");
    }
    if (member.size > kMaxInflatedSize) {
        fail("archive/too-large", place,
             fmt::format("the member inflates to {} bytes; the limit is {} MiB", member.size, kMaxInflatedSize >> 20));
    }
    const ByteSpan stored = storedBytes(archive, file, member);
    if (member.method == kStored ? member.size != stored.size() : member.size > stored.size() * kBestDeflateRatio) {
        fail("archive/damaged", place,
             fmt::format("{} stored bytes cannot hold the declared {}", stored.size(), member.size));
    }
    // Stored members are copied too, since callers count on aligned bytes.
    std::shared_ptr<uint8_t[]> memory(new uint8_t[member.size]);
    const std::span<uint8_t> contents(memory.get(), member.size);
    if (member.method == kStored) {
        std::copy(stored.begin(), stored.end(), contents.begin());
    } else if (!inflateExactly(stored, contents)) {
        fail("archive/damaged", place,
             fmt::format("the member does not inflate to its declared {} bytes", member.size));
    }
    if (libdeflate_crc32(0, contents.data(), contents.size()) != member.checksum) {
        fail("archive/damaged", place, "the member does not match its checksum");
    }
    return {std::move(memory), contents};
}

}  // namespace ogrecook
