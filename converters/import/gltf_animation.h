// Two things that Assimp loses of glTF 2: which node is meant where several have one name, and how keys are joined.
#pragma once

#include "converters/import/assimp_scene.h"
#include "converters/import/import.h"
#include "formats/base/value.h"

namespace ogrecook {

class GltfAnimation {
public:
    // Does nothing for any other source, or for one that has neither.
    explicit GltfAnimation(const ImportSource& source);

    // What Assimp is to read: the source, with a name of its own for each node.
    const Blob& contents() const { return contents_; }

    // Gives the scene straight keys that follow the file's steps and splines.
    void mendCurves(AssimpScene& scene, Resources& resources);

private:
    const Blob& buffer(int64_t index, Resources& resources);
    // Empty for a sparse accessor.
    std::vector<float> numbersOf(const Value& accessorIndex, Resources& resources);

    std::string file_;
    Blob contents_;
    Blob binaryChunk_;
    Value document_;
    std::map<int64_t, Blob> buffers_;
};

}  // namespace ogrecook
