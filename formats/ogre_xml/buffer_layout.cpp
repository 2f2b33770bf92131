#include "formats/ogre_xml/buffer_layout.h"

#include <algorithm>

#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

constexpr std::array<std::string_view, 4> kXyzw{"x", "y", "z", "w"};
constexpr std::array<std::string_view, 4> kUvwx{"u", "v", "w", "x"};
constexpr std::array<std::string_view, 1> kColourValue{"value"};

// In the order in which OGRE lays them out; texture coordinates follow.
struct FlaggedElement {
    Semantic semantic;
    std::string_view flag;
    ElementType type;
};

constexpr std::array<FlaggedElement, 6> kFlaggedElements{{
    {Semantic::Position, "positions", ElementType::Float3},
    {Semantic::Normal, "normals", ElementType::Float3},
    {Semantic::Tangent, "tangents", ElementType::Float3},
    {Semantic::Binormal, "binormals", ElementType::Float3},
    {Semantic::Diffuse, "colours_diffuse", ElementType::ColourAbgr},
    {Semantic::Specular, "colours_specular", ElementType::ColourAbgr},
}};

ElementType floatsOf(size_t components) { return static_cast<ElementType>(components - 1); }

bool isColour(Semantic semantic) { return semantic == Semantic::Diffuse || semantic == Semantic::Specular; }

// Any type is spelt as the values that a shader would see.
LayoutElement spelt(const VertexElement& element) {
    const size_t components = formatOf(element.type).components;
    const std::string_view tag = toString(element.semantic);
    if (isColour(element.semantic)) return {element, tag, kColourValue, LayoutElement::Spelling::Colour};
    if (element.semantic == Semantic::TexCoord) return {element, tag, std::span(kUvwx).first(components)};
    return {element, tag, std::span(kXyzw).first(components)};
}

// OGRE's own spellings of texture coordinates that are not reals.
LayoutElement speltAsOgreDoes(const VertexElement& element) {
    LayoutElement result = spelt(element);
    if (element.semantic != Semantic::TexCoord) return result;
    const ElementFormat& format = formatOf(element.type);
    if (format.name.starts_with("colour"))
        return {element, result.tag, std::span(kUvwx).first(1), LayoutElement::Spelling::Colour};
    if (format.name.starts_with("short") && !format.normalised) result.spelling = LayoutElement::Spelling::UnitShorts;
    if (element.type == ElementType::UByte4) result.spelling = LayoutElement::Spelling::UnitBytes;
    return result;
}

// Lays elements out one after another, as OGRE does with those that a buffer's attributes name.
class ImpliedLayout {
public:
    explicit ImpliedLayout(const VertexData& earlier)
        : binding_(static_cast<uint16_t>(earlier.buffers.size())),
          nextSet_(static_cast<uint16_t>(
              std::count_if(earlier.elements.begin(), earlier.elements.end(),
                            [](const VertexElement& each) { return each.semantic == Semantic::TexCoord; }))) {}

    void add(Semantic semantic, ElementType type) {
        elements.push_back(
            {binding_, type, semantic, offset_, semantic == Semantic::TexCoord ? nextSet_++ : uint16_t{0}});
        offset_ += formatOf(type).size;
    }

    std::vector<VertexElement> elements;

private:
    uint16_t binding_;
    uint16_t nextSet_;
    uint16_t offset_ = 0;
};

std::string dimensionsAttribute(size_t set) { return fmt::format("texture_coord_dimensions_{}", set); }

std::vector<VertexElement> readImpliedElements(XmlElement buffer, const VertexData& earlier) {
    ImpliedLayout implied(earlier);
    for (const auto& [semantic, flag, type] : kFlaggedElements) {
        if (!buffer.flag(flag, false)) continue;
        const bool signedTangent = semantic == Semantic::Tangent && buffer.text("tangent_dimensions", "") == "4";
        implied.add(semantic, signedTangent ? ElementType::Float4 : type);
    }
    const uint32_t sets = buffer.find("texture_coords") ? buffer.whole("texture_coords", kMostVertexElements) : 0;
    for (uint32_t set = 0; set < sets; ++set) {
        const std::string word = toLower(trim(buffer.text(dimensionsAttribute(set), "2")));
        const std::optional<ElementType> type = elementTypeNamed(word.size() == 1 ? "float" + word : word);
        if (!type) buffer.failValue(dimensionsAttribute(set), "1 to 4, or a type such as float2");
        implied.add(Semantic::TexCoord, *type);
    }
    return implied.elements;
}

// Each word is semantic:index:type:offset.
std::vector<VertexElement> readStatedElements(XmlElement buffer) {
    const auto binding = static_cast<uint16_t>(buffer.whole("binding", UINT16_MAX));
    std::vector<VertexElement> elements;
    for (const std::string_view word : splitWords(buffer.text("layout"))) {
        std::vector<std::string_view> fields = split(word, ':');
        fields.resize(4);
        auto semantic = Semantic::Position;
        while (isKnown(semantic) && toString(semantic) != fields[0])
            semantic = static_cast<Semantic>(static_cast<int>(semantic) + 1);
        const std::optional<uint16_t> index = parseNumber<uint16_t>(fields[1]);
        const std::optional<ElementType> type = elementTypeNamed(fields[2]);
        const std::optional<uint16_t> offset = parseNumber<uint16_t>(fields[3]);
        if (!isKnown(semantic) || !index || !type || !offset || elements.size() == kMostVertexElements) {
            buffer.failValue("layout", "a list of semantic:index:type:offset");
        }
        elements.push_back({binding, *type, semantic, *offset, *index});
    }
    return elements;
}

// Returns the elements that OGRE will take the attributes to mean.
std::vector<VertexElement> writeImpliedElements(XmlWriter& out, const std::vector<VertexElement>& elements,
                                                const VertexData& earlier) {
    ImpliedLayout implied(earlier);
    for (const FlaggedElement& flagged : kFlaggedElements) {
        const auto found = std::find_if(elements.begin(), elements.end(), [&](const VertexElement& each) {
            return each.semantic == flagged.semantic && each.index == 0;
        });
        if (found == elements.end()) continue;
        out.attribute(flagged.flag, true);
        const bool signedTangent = flagged.semantic == Semantic::Tangent && formatOf(found->type).components == 4;
        if (signedTangent) out.attribute("tangent_dimensions", 4);
        implied.add(flagged.semantic, signedTangent ? ElementType::Float4 : flagged.type);
    }
    size_t sets = 0;
    for (const VertexElement& element : elements) {
        if (element.semantic != Semantic::TexCoord) continue;
        const int components = formatOf(element.type).components;
        out.attribute(dimensionsAttribute(sets++), components);
        implied.add(Semantic::TexCoord, floatsOf(components));
    }
    if (sets > 0) out.attribute("texture_coords", sets);
    return implied.elements;
}

}  // namespace

BufferLayout readBufferLayout(XmlElement buffer, const VertexData& earlier) {
    const bool stated = buffer.find("layout").has_value();
    BufferLayout layout;
    for (const VertexElement& element : stated ? readStatedElements(buffer) : readImpliedElements(buffer, earlier)) {
        layout.elements.push_back(stated ? spelt(element) : speltAsOgreDoes(element));
        layout.binding = element.binding;
        layout.stride += formatOf(element.type).size;
    }
    for (const LayoutElement& each : layout.elements) {
        if (each.element.offset + formatOf(each.element.type).size > layout.stride)
            buffer.failValue("layout", "free of gaps");
    }
    return layout;
}

BufferLayout writeBufferLayout(XmlWriter& out, const VertexData& vertices, const VertexBuffer& buffer,
                               const VertexData& earlier) {
    std::vector<VertexElement> elements = vertices.elements;
    std::erase_if(elements, [&](const VertexElement& each) { return each.binding != buffer.binding; });
    BufferLayout layout{buffer.binding, buffer.stride};
    std::vector<std::string> words;
    for (const VertexElement& element : elements) {
        layout.elements.push_back(spelt(element));
        words.push_back(fmt::format("{}:{}:{}:{}", toString(element.semantic), element.index,
                                    formatOf(element.type).name, element.offset));
    }
    if (writeImpliedElements(out, elements, earlier) != elements) {
        out.attribute("binding", buffer.binding).attribute("layout", join(words, " "));
    }
    return layout;
}

}  // namespace ogrecook
