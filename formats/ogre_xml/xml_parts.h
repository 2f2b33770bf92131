#pragma once

// The pieces that the readers and writers of this folder share, each way of a piece beside the other.

#include "formats/ogre_xml/ogre_xml.h"
#include "formats/xml/xml_windows.h"
#include "formats/xml/xml_writer.h"

namespace ogrecook {

Mesh readMeshXml(XmlElement root, Diagnostics& diagnostics);
Skeleton readSkeletonXml(XmlElement root);

// A <geometry> or <sharedgeometry>, without the weights.
VertexData readGeometryXml(XmlElement geometry, Diagnostics& diagnostics);
void writeGeometryXml(XmlWriter& out, std::string_view elementName, const VertexData& vertices);

// The <face> children of a list, and the indices that make no face.
std::vector<uint32_t> readFacesXml(XmlElement list, Operation operation, uint32_t vertexCount);
// Adds the count, under the given name, and the children to the open element.
void writeFacesXml(XmlWriter& out, std::string_view countName, Operation operation,
                   const std::vector<uint32_t>& indices);

Operation readOperationXml(XmlElement subMesh);
void writeOperationXml(XmlWriter& out, Operation operation);

void readPosesXml(XmlElement poses, Mesh& mesh);
void readVertexAnimationsXml(XmlElement animations, Mesh& mesh);
void writeVertexAnimationXml(XmlWriter& out, const Mesh& mesh);

// Names are bytes. One that XML cannot hold as it is gets a second attribute, NAME_bytes, in hexadecimal.
std::string readName(XmlElement element, std::string_view attribute);
std::string readOptionalName(XmlElement element, std::string_view attribute);
void writeName(XmlWriter& out, std::string_view attribute, std::string_view name);

std::optional<BaseKey> readBaseInfo(XmlElement animation);
void writeBaseInfo(XmlWriter& out, const std::optional<BaseKey>& base);

std::string boundsText(const MeshBounds& bounds);

std::string toHex(ByteSpan bytes);
Bytes readHex(XmlElement element, std::string_view attribute);

// An index below `count`, or `mesh/index-out-of-range`.
uint32_t readIndex(XmlElement element, std::string_view attribute, size_t count, std::string_view thing);

// Warns where a count attribute differs from what is there. OGRE goes by what is there too.
void checkClaimedCount(XmlElement element, std::string_view attribute, size_t actual, Diagnostics& diagnostics);

// The children of one task of XmlWriter::children, for elements of a line or a few.
constexpr size_t kXmlGrain = 512;

}  // namespace ogrecook
