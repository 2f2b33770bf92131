#pragma once

#include "converters/import/import.h"
#include "formats/archive/resources.h"

namespace ogrecook {

enum class ModelFormat { Mesh, Skeleton, Xml, Foreign };

// By content where it tells, else by extension, so that a damaged file gets its own reader's message.
std::optional<ModelFormat> recogniseModel(std::string_view path, ByteSpan contents);

// "hero" for "art/hero.mesh.xml".
std::string_view modelName(std::string_view path);

struct LoadedModel {
    Model model;
    ModelFormat format = ModelFormat::Mesh;
    std::string_view version;  // of a binary mesh or skeleton
    ByteOrder order = ByteOrder::Little;
};

// Reads any model that `convert` takes. An import's skeleton and materials are called after `name`.
LoadedModel loadModel(const Blob& contents, const std::string& file, std::string_view name,
                      const ImportOptions& options, Resources& resources, Job& job);

// The skeleton that a mesh links to, binary or XML; nothing if the search has neither.
std::optional<Resource> findLinkedSkeleton(const std::string& name, const Resources& resources);
std::optional<Skeleton> loadLinkedSkeleton(const std::string& name, Resources& resources, Job& job);

}  // namespace ogrecook
