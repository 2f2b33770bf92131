#pragma once

// The file around the sections: a header, a directory, then the sections in the directory's order.

#include "formats/base/bytes.h"
#include "formats/pack/records.h"

namespace ogrecook::pack {

// As in PNG, the odd bytes show up a transfer that treated the file as text.
inline constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'O', 'C', 'P', '\r', '\n', 0x1A, '\n'};

// Each section starts at the first multiple of this after the one before; zeros fill the gap.
inline constexpr std::size_t kSectionAlignment = 64;

// By Heap.
inline constexpr std::array<TableId, kHeapCount> kHeapSections{{{"DATA", 1}, {"GEOM", 1}, {"TEXL", 1}}};

struct FileHeader {
    std::array<std::uint8_t, 8> magic = kMagic;
    std::uint32_t version = 0;
    std::uint32_t sectionCount = 0;
    std::uint64_t fileSize = 0;
    std::uint64_t directoryChecksum = 0;
};

enum class Encoding : std::uint32_t { Plain, Zstd };

struct DirectoryEntry {
    Tag tag{};
    std::uint32_t version = 0;
    std::uint32_t recordSize = 0;
    Encoding encoding = Encoding::Plain;
    std::uint64_t offset = 0;
    std::uint64_t storedSize = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;  // of the stored bytes
};

static_assert(sizeof(FileHeader) == 32 && sizeof(DirectoryEntry) == 48);

}  // namespace ogrecook::pack
