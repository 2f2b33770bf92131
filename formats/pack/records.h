#pragma once

// The vocabulary that every record of a pack is written in; docs/pack-format.md has the bytes.
//
// A pack is a set of sections. Most are tables: arrays of one record type, used in place. To add
// a table, declare a struct with `static constexpr TableId kTable{"NAME", 1};`. Every field of a
// record is made of 32-bit words (hence Bool, and enums over std::uint32_t), so that a record has
// no padding and equal values give equal bytes.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <glm/vec3.hpp>

namespace ogrecook::pack {

// Four ASCII characters that name a section.
using Tag = std::array<char, 4>;

struct TableId {
    Tag tag;
    std::uint32_t version;  // raised whenever the record's layout or meaning changes

    constexpr TableId(const char* name, std::uint32_t recordVersion)
        : tag{name[0], name[1], name[2], name[3]}, version(recordVersion) {}
};

template <typename T>
concept Record = std::is_trivially_copyable_v<T> && alignof(T) == 4 && requires {
    { T::kTable } -> std::convertible_to<TableId>;
};

constexpr std::uint64_t roundUp(std::uint64_t size, std::uint64_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

// The position of a record in its table.
using Index = std::uint32_t;
inline constexpr Index kNone = std::numeric_limits<Index>::max();

// Consecutive records of T's table.
template <typename T>
struct Range {
    Index first = 0;
    std::uint32_t count = 0;

    bool operator==(const Range&) const = default;
};

// The sections that hold runs of plain values, rather than records.
enum class Heap : std::uint32_t {
    Data,      // read by the runtime alone
    Geometry,  // goes to the device whole, once
    Texels,
};
inline constexpr std::size_t kHeapCount = 3;
inline constexpr std::size_t kHeapAlignment = 16;

// A run of values in a heap.
template <typename T, Heap kHeap>
struct Run {
    std::uint32_t block = 0;  // where it starts, in units of kHeapAlignment
    std::uint32_t count = 0;

    [[nodiscard]] bool empty() const { return count == 0; }
    bool operator==(const Run&) const = default;
};

template <typename T>
using Array = Run<T, Heap::Data>;
template <typename T>
using Stream = Run<T, Heap::Geometry>;
using Texels = Run<std::uint8_t, Heap::Texels>;
using Text = Array<char>;  // UTF-8, not terminated

struct Bool {
    std::uint32_t value = 0;

    constexpr Bool() = default;
    constexpr Bool(bool on) : value(on ? 1 : 0) {}          // NOLINT(google-explicit-constructor)
    constexpr operator bool() const { return value != 0; }  // NOLINT(google-explicit-constructor)
};

struct alignas(4) Rgba8 {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;
    std::uint8_t alpha = 255;

    bool operator==(const Rgba8&) const = default;
};

// An axis-aligned box; empty until something is added.
struct Box {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return !(low.x <= high.x && low.y <= high.y && low.z <= high.z); }
    [[nodiscard]] glm::vec3 centre() const { return (low + high) * 0.5F; }
    [[nodiscard]] glm::vec3 halfSize() const { return (high - low) * 0.5F; }

    void add(const glm::vec3& point) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = point[axis] < low[axis] ? point[axis] : low[axis];
            high[axis] = point[axis] > high[axis] ? point[axis] : high[axis];
        }
    }
    void add(const Box& other) {
        if (!other.empty()) {
            add(other.low);
            add(other.high);
        }
    }
};

}  // namespace ogrecook::pack
