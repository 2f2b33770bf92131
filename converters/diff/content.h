#pragma once

// What a file holds, as a tree in which nothing of its version, layout or order is left.

#include <memory>
#include <span>

#include "converters/model/model.h"
#include "formats/pack/pack.h"

namespace ogrecook {

// Of a float, or a vector or quaternion of them.
template <class T>
constexpr size_t kFloatsIn = sizeof(T) / 4;

// One attribute of a set of vertices, as floats. What it lacks, in width or in vertices, counts as zero.
struct AttributeValues {
    std::string name;
    size_t width = 0;
    std::vector<float> values;
    std::optional<std::vector<uint32_t>> vertices;  // rising; present where only these have values

    std::span<const float> of(uint32_t vertex) const {
        const size_t start = (vertices ? rowOf(vertex) : vertex) * width;
        return start + width > values.size() ? std::span<const float>() : std::span(values.data() + start, width);
    }
    // Among `vertices`; past the last if it is not there.
    size_t rowOf(uint32_t vertex) const;
};

// Points, lines or triangles in any order, each starting at any of its corners.
struct Primitives {
    size_t corners = 3;
    std::vector<uint32_t> indices;
    std::shared_ptr<const std::vector<AttributeValues>> attributes;  // the first is the position, three wide
};

struct Content {
    // Siblings of one label are compared in turn.
    std::string label;
    std::string text;
    std::vector<float> numbers;
    size_t width = 1;        // how many numbers make one value
    bool rotations = false;  // a value equals its negative
    bool derived = false;    // computed from the rest, so a difference is mentioned but does not count
    bool renamable = false;  // with no namesake, it is compared with a renamable sibling that has none either
    std::optional<Primitives> primitives;
    std::vector<Content> children;

    // The references last until the next child is added.
    Content& add(std::string childLabel, std::string_view childText = {});
    Content& add(std::string childLabel, std::span<const float> childNumbers, size_t childWidth);
    // A child labelled "KIND 'NAME'".
    Content& addNamed(std::string_view kind, std::string_view name);

    // Of floats, vectors or quaternions.
    template <class T>
    Content& addValues(std::string childLabel, std::span<const T> values) {
        Content& child = add(std::move(childLabel), floatsOf(values), kFloatsIn<T>);
        child.rotations = std::is_same_v<T, Quat>;
        return child;
    }
    template <class T>
    Content& addValue(std::string childLabel, const T& value) {
        return addValues(std::move(childLabel), std::span(&value, 1));
    }
    // One member of each item.
    template <class Items, class Item, class T>
    Content& addEach(std::string childLabel, const Items& items, T Item::*member) {
        std::vector<T> values;
        values.reserve(items.size());
        for (const Item& item : items) values.push_back(item.*member);
        return addValues<T>(std::move(childLabel), values);
    }

    template <class T>
    static std::span<const float> floatsOf(std::span<const T> values) {
        return {reinterpret_cast<const float*>(values.data()), values.size_bytes() / sizeof(float)};
    }
};

template <class T>
AttributeValues denseAttribute(std::string name, std::span<const T> values) {
    const std::span<const float> floats = Content::floatsOf(values);
    return {std::move(name), kFloatsIn<T>, {floats.begin(), floats.end()}};
}

// Bone and weight in turn, by rising bone.
AttributeValues weightsAttribute(std::vector<BoneWeight> weights, size_t vertexCount);

Content contentOf(const Model& model);
Content contentOf(const pack::Pack& pack);

}  // namespace ogrecook
