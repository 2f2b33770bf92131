#pragma once

// Small tools for arrays of indices.

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace ogrecook {

// The numbers from 0 to count - 1, sorted by a small key in linear time. Each group is in rising order.
class Groups {
public:
    template <class KeyOf>
    Groups(size_t count, size_t keyCount, KeyOf keyOf) : starts_(keyCount + 2), members_(count) {
        // Counting two places along lets the second pass leave each group's start in its own place.
        for (size_t item = 0; item < count; ++item) ++starts_[keyOf(item) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (size_t item = 0; item < count; ++item) members_[starts_[keyOf(item) + 1]++] = static_cast<uint32_t>(item);
    }

    std::span<const uint32_t> operator[](size_t key) const {
        return {members_.data() + starts_[key], starts_[key + 1] - starts_[key]};
    }
    // One group after another.
    std::span<const uint32_t> members() const { return members_; }

private:
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> members_;
};

// Numbers things afresh, in the order in which they are first asked for.
class Renumbering {
public:
    static constexpr uint32_t kUnused = UINT32_MAX;

    explicit Renumbering(size_t count) : numbers_(count, kUnused) {}

    uint32_t operator()(uint32_t original) {
        uint32_t& number = numbers_[original];
        if (number == kUnused) {
            number = static_cast<uint32_t>(originals_.size());
            originals_.push_back(original);
        }
        return number;
    }
    void apply(std::span<uint32_t> indices) {
        for (uint32_t& index : indices) index = (*this)(index);
    }
    // By new number.
    const std::vector<uint32_t>& originals() const { return originals_; }
    // Starts again, in a time that depends only on how many were numbered.
    void clear() {
        for (const uint32_t original : originals_) numbers_[original] = kUnused;
        originals_.clear();
    }

private:
    std::vector<uint32_t> numbers_;
    std::vector<uint32_t> originals_;
};

// 0, 1, 2 and so on.
inline std::vector<uint32_t> countingUp(size_t count) {
    std::vector<uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, std::span<const uint32_t> picks) {
    std::vector<T> result(picks.size());
    for (size_t i = 0; i < picks.size(); ++i) result[i] = items[picks[i]];
    return result;
}

// Copies nothing where `items` is empty.
template <class T>
void append(std::vector<T>& items, std::vector<T> more) {
    if (items.empty()) return items.swap(more);
    items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

inline void replaceEach(std::span<uint32_t> indices, std::span<const uint32_t> replacements) {
    for (uint32_t& index : indices) index = replacements[index];
}

}  // namespace ogrecook
