#pragma once

// The attributes of a <vertexbuffer>, both ways. OGRE's own imply one order and one type for each element; a
// `layout` attribute gives the true ones where they differ.

#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {

struct LayoutElement {
    // How a child of <vertex> spells the value.
    enum class Spelling {
        Components,  // an attribute each
        Colour,      // one attribute of three or four numbers
        UnitShorts,  // texture coordinates of a short type, as fractions of 65535
        UnitBytes,   // or of ubyte4, as fractions of 255
    };

    VertexElement element;
    std::string_view tag;
    std::span<const std::string_view> attributes;
    Spelling spelling = Spelling::Components;
};

struct BufferLayout {
    uint16_t binding = 0;
    uint16_t stride = 0;
    std::vector<LayoutElement> elements;  // those of one tag are in the order of their children
};

// `earlier` holds the elements and buffers that came before this one.
BufferLayout readBufferLayout(XmlElement buffer, const VertexData& earlier);

// Adds the attributes to the open element.
BufferLayout writeBufferLayout(XmlWriter& out, const VertexData& vertices, const VertexBuffer& buffer,
                               const VertexData& earlier);

}  // namespace ogrecook
