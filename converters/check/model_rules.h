#pragma once

// The rules for meshes and skeletons. Their readers refuse what is out of range; these find what loads and is wrong.

#include "converters/check/checked_file.h"

namespace ogrecook::check {

void checkMeshFile(const Blob& contents, const Resources& resources, EngineVersion version, CheckedFile& file);
void checkSkeletonFile(const Blob& contents, const Resources& resources, EngineVersion version, CheckedFile& file);
void checkXmlFile(const Blob& contents, const Resources& resources, EngineVersion version, CheckedFile& file);

// What a source file names may itself be waiting for conversion. If so, this points the reference at its source.
void referToSource(AssetReference& reference, const Resources& resources);

}  // namespace ogrecook::check
