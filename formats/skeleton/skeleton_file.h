#pragma once

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/engine_version.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

enum class SkeletonVersion { V1_00, V1_10, V1_80 };

std::string_view toString(SkeletonVersion version);
// The version that an engine writes, which is the newest that it reads.
SkeletonVersion skeletonVersionFor(EngineVersion engine);

struct SkeletonFile {
    Skeleton skeleton;
    SkeletonVersion version = SkeletonVersion::V1_80;
    ByteOrder order = ByteOrder::Little;
};

// Whether the bytes start as a binary skeleton of any version does, known or not.
bool isSkeletonFile(ByteSpan bytes);

// Reads any version in either byte order. The skeleton that it returns is valid: handles and names are unique,
// parents and tracks name bones that exist, and no bone is its own ancestor.
SkeletonFile readSkeleton(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

// Writes v1.10 or v1.80. The skeleton must hold only what the version has (see downgradeSkeleton).
void writeSkeleton(const Skeleton& skeleton, ByteSink& sink, SkeletonVersion version = SkeletonVersion::V1_80,
                   ByteOrder order = ByteOrder::Little);

}  // namespace ogrecook
