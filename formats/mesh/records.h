#pragma once

#include <functional>
#include <span>
#include <vector>

namespace ogrecook {

// A long list that is stored, or made a block at a time whenever it is gone through. Edge lists are several times the
// size of their mesh, and filling that much memory takes longer than working them out.
template <class T>
struct Records {
    using Visit = std::function<void(std::span<const T>)>;

    std::vector<T> stored;
    size_t madeCount = 0;
    std::function<void(const Visit&)> make;

    size_t size() const { return make ? madeCount : stored.size(); }
    void forEachBlock(const Visit& visit) const { make ? make(visit) : visit(stored); }

    bool operator==(const Records& other) const { return all() == other.all(); }

private:
    std::vector<T> all() const {
        std::vector<T> items;
        forEachBlock([&](std::span<const T> block) { items.insert(items.end(), block.begin(), block.end()); });
        return items;
    }
};

}  // namespace ogrecook
