#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include "formats/pack/records.h"

namespace ogrecook::pack {

// A run that is part of the pack, and its zeroed storage, to be filled before finish().
template <typename T, Heap kHeap>
struct Reserved {
    Run<T, kHeap> run;
    std::span<T> values;
};

enum class Compression { None, Zstd };

// Collects records and runs, and lays them out as a pack. The same calls give the same bytes.
// Not for several threads at once; reserved storage never moves, and any thread may fill it.
class Writer {
public:
    template <Record T>
    Index add(const T& record) {
        return addAll(std::span(&record, 1)).first;
    }
    template <std::ranges::contiguous_range Records, Record T = std::ranges::range_value_t<Records>>
    Range<T> addAll(const Records& records) {
        const auto count = static_cast<std::uint32_t>(std::size(records));
        return {append(T::kTable, sizeof(T), std::data(records), count), count};
    }
    // The table so far, open to change; valid until a record is added to it.
    template <Record T>
    std::span<T> all() {
        std::vector<std::uint8_t>& bytes = table(T::kTable, sizeof(T)).bytes;
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    template <typename T, Heap kHeap>
    Reserved<T, kHeap> reserve(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        const Allocation place = allocate(kHeap, count, sizeof(T));
        return {{place.block, static_cast<std::uint32_t>(count)}, {reinterpret_cast<T*>(place.bytes), count}};
    }
    template <std::ranges::contiguous_range Values>
    auto addArray(const Values& values) {
        return copy<Heap::Data>(values);
    }
    template <std::ranges::contiguous_range Values>
    auto addStream(const Values& values) {
        return copy<Heap::Geometry>(values);
    }
    Texels addTexels(std::span<const std::uint8_t> texels) { return copy<Heap::Texels>(texels); }
    Text addText(std::string_view text) { return addArray(text); }

    // The file, as pieces to write one after another. They belong to the writer.
    std::vector<std::span<const std::uint8_t>> finish(Compression compression = Compression::None);
    // The file in one piece, at the price of a copy.
    std::vector<std::uint8_t> finishWhole(Compression compression = Compression::None);

private:
    struct Table {
        std::uint32_t version = 0;
        std::uint32_t recordSize = 0;
        std::vector<std::uint8_t> bytes;
    };
    struct Chunk {
        std::shared_ptr<std::uint8_t> bytes;
        std::size_t capacity = 0;
        std::size_t size = 0;
    };
    struct GrowingHeap {
        std::vector<Chunk> chunks;
        std::uint64_t size = 0;
    };
    struct Allocation {
        std::uint32_t block = 0;
        std::uint8_t* bytes = nullptr;
    };

    template <Heap kHeap, typename Values, typename T = std::ranges::range_value_t<Values>>
    Run<T, kHeap> copy(const Values& values) {
        const Reserved<T, kHeap> reserved = reserve<T, kHeap>(std::size(values));
        std::copy(std::begin(values), std::end(values), reserved.values.begin());
        return reserved.run;
    }
    Table& table(const TableId& id, std::size_t recordSize);
    Index append(const TableId& id, std::size_t recordSize, const void* records, std::size_t count);
    Allocation allocate(Heap heap, std::size_t count, std::size_t valueSize);

    std::map<Tag, Table> tables_;
    std::array<GrowingHeap, kHeapCount> heaps_;
    std::deque<std::vector<std::uint8_t>> finished_;  // what finish() made itself
};

}  // namespace ogrecook::pack
