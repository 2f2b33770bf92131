#pragma once

#include <map>

#include "formats/base/bytes.h"
#include "formats/base/math.h"
#include "formats/base/value.h"
#include "formats/gltf/glb.h"

namespace ogrecook {

// A glTF file in the making: its top-level arrays, and the one buffer behind them.
class GltfDocument {
public:
    // The values are glTF's.

    enum class Use { Other = 0, Vertices = 34962, Indices = 34963 };

    // Appends to an array such as "nodes", and returns the index.
    size_t add(const std::string& array, Value item);
    size_t count(const std::string& array) const;

    size_t addView(Blob data, Use use = Use::Other);

    // `type` is "SCALAR", "VEC3" and so on.
    template <class T>
    size_t addAccessor(std::vector<T> items, std::string_view type, Use use,
                       GltfComponent component = GltfComponent::Float) {
        const size_t count = items.size();
        return add("accessors", accessor(Blob::from(std::move(items)), count, type, use, component));
    }
    // These two state their range, as glTF demands of them.
    size_t addPositions(std::vector<Vec3> positions);
    size_t addTimes(std::vector<float> times);

    // A channel of the animation of that name, which is made if need be. `path` is "rotation", "weights" and so on.
    void addChannel(const std::string& animation, size_t node, std::string_view path, size_t times, size_t values);

    // `source` labels messages.
    void write(bool binary, ByteSink& sink, const std::string& source) &&;

    bool usesUnlit = false;

private:
    struct Animation {
        std::string name;
        Value samplers = Value::array();
        Value channels = Value::array();
    };

    Value accessor(Blob data, size_t count, std::string_view type, Use use, GltfComponent component);
    Value takeValue(bool binary);
    void writeBuffer(ByteSink& sink) const;

    std::map<std::string, Value> arrays_;
    std::vector<Animation> animations_;
    std::vector<Blob> views_;
    uint64_t bufferSize_ = 0;
};

template <class Vector>
Value gltfNumbers(const Vector& vector) {
    Value numbers = Value::array();
    for (int i = 0; i < Vector::length(); ++i) numbers.push(vector[i]);
    return numbers;
}

}  // namespace ogrecook
