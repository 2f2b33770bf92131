#pragma once

#include <glm/glm.hpp>

#include "converters/diff/diff.h"
#include "converters/geometry/condition.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/surface.h"
#include "formats/base/text.h"
#include "testing/sample_models.h"
#include "testing/sample_shapes.h"
#include "testing/support.h"

namespace ogrecook {

// A model after conditioning by options such as "--lod=2 --tangents". The mesh must pass the reader's checks.
struct Conditioned : Model {
    Conditioned(Mesh source, std::string_view words) : Conditioned(Model{.mesh = std::move(source)}, words) {}
    Conditioned(Model source, std::string_view words) : Model(std::move(source)) {
        ConditionOptions options;
        OptionList list;
        addConditionOptions(list, options);
        for (const std::string_view word : splitWords(words)) {
            const size_t equals = word.find('=');
            const Option* option = list.find(word.substr(2, equals - 2));
            REQUIRE_MESSAGE(option != nullptr, word);
            option->set(equals == std::string_view::npos ? "true" : word.substr(equals + 1));
        }
        conditionModel(*this, options, {"a.mesh"}, diagnostics);
        if (mesh) readMesh(testing::meshBytes(*mesh), "a.mesh", diagnostics);
    }

    const VertexData& vertices(size_t subMesh = 0) const { return mesh->verticesOf(mesh->subMeshes[subMesh]); }
    std::string said(std::string_view code) const {
        std::string messages;
        for (const Diagnostic& each : diagnostics.items()) messages += each.code == code ? each.message + "\n" : "";
        return messages;
    }

    Diagnostics diagnostics;
};

// A line a difference.
inline std::string differencesBetween(const Model& a, const Model& b, float tolerance = 0) {
    std::string lines;
    for (const Difference& each : compareContent(contentOf(a), contentOf(b), {tolerance})) {
        lines += each.where + ": " + each.what + "\n";
    }
    return lines;
}

// One submesh.
inline Mesh meshOfStreams(VertexStreams streams, std::vector<uint32_t> indices,
                          Operation operation = Operation::TriangleList) {
    return {.subMeshes = {{"Plain", operation, toVertexData(std::move(streams)), {std::move(indices)}}}};
}

}  // namespace ogrecook
