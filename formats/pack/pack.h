#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/pack/records.h"

namespace ogrecook::pack {

inline constexpr std::uint32_t kFormatVersion = 1;

// The most that a pack may hold, once inflated.
inline constexpr std::uint64_t kMaxInflatedBytes = std::uint64_t{16} << 30;

struct Section {
    Tag tag{};
    std::uint32_t version = 0;
    std::uint32_t recordSize = 0;  // 1 for a heap
    std::uint64_t storedSize = 0;
    bool compressed = false;
    Blob bytes;  // inflated
};

std::string toString(const Tag& tag);

bool looksLikePack(ByteSpan bytes);

// An opened pack: a checked view of its bytes, cheap to move and safe to share among threads.
// Every accessor checks its reference and throws Error (pack/bad-reference) for one that leads
// outside, so a table needs no validation of its own to be used safely.
class Pack {
public:
    // Checks the directory, every checksum, and the tables of material.h and scene.h in depth.
    // The bytes must be aligned to kHeapAlignment, as Job::read's are. `name` is for messages.
    Pack(Blob file, std::string name);

    // Empty if the pack has no such table.
    template <Record T>
    [[nodiscard]] std::span<const T> all() const {
        return viewAs<T>(table(T::kTable, sizeof(T)));
    }
    template <Record T>
    [[nodiscard]] const T& at(Index index) const {
        return (*this)[Range<T>{index, 1}].front();
    }
    template <Record T>
    [[nodiscard]] std::span<const T> operator[](Range<T> range) const {
        const std::span<const T> records = all<T>();
        if (range.count == 0) return {};
        if (std::uint64_t{range.first} + range.count > records.size())
            refuseRange(T::kTable.tag, std::uint64_t{range.first} + range.count - 1);
        return records.subspan(range.first, range.count);
    }
    template <typename T, Heap kHeap>
    [[nodiscard]] std::span<const T> operator[](Run<T, kHeap> run) const {
        return viewAs<T>(heapBytes(kHeap, run.block, std::uint64_t{run.count} * sizeof(T)));
    }
    [[nodiscard]] std::string_view text(Text text) const {
        const std::span<const char> characters = (*this)[text];
        return {characters.data(), characters.size()};
    }

    [[nodiscard]] ByteSpan heap(Heap heap) const { return heaps_[static_cast<std::size_t>(heap)]; }
    [[nodiscard]] std::span<const Section> sections() const { return sections_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::size_t fileSize() const { return file_.size(); }
    // Equal for packs of equal bytes, and for no others.
    [[nodiscard]] std::uint64_t identity() const { return identity_; }

    // Throws Error (pack/invalid): for a record whose values make no sense.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    template <typename T>
    static std::span<const T> viewAs(ByteSpan bytes) {
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    [[nodiscard]] ByteSpan table(const TableId& id, std::size_t recordSize) const;
    [[nodiscard]] ByteSpan heapBytes(Heap heap, std::uint32_t block, std::uint64_t size) const;
    [[noreturn]] void refuseRange(const Tag& tag, std::uint64_t index) const;

    std::string name_;
    Blob file_;
    std::vector<Section> sections_;
    std::array<ByteSpan, kHeapCount> heaps_;
    std::uint64_t identity_ = 0;
};

}  // namespace ogrecook::pack
