#pragma once

// OGRE's XML forms of meshes and skeletons. What they cannot express goes into further attributes, which OGRE's own
// converter ignores; docs/convert.md lists them.

#include <variant>

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

enum class OgreXmlKind { Mesh, Skeleton };

// What the top element of an XML text is, judged by its start alone.
std::optional<OgreXmlKind> ogreXmlKind(ByteSpan contents);

// A mesh or a skeleton, as the top element says, and as valid as the binary readers' are.
std::variant<Mesh, Skeleton> readOgreXml(const Blob& contents, std::string_view file, Diagnostics& diagnostics);

// Everything but the edge lists, which the format has no place for.
void writeMeshXml(const Mesh& mesh, ByteSink& sink);
void writeSkeletonXml(const Skeleton& skeleton, ByteSink& sink);

}  // namespace ogrecook
