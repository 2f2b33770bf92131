#include "formats/ogre_xml/xml_parts.h"

#include "formats/base/os.h"
#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

// The usual reason that a name is not UTF-8 is that it is Latin-1.
std::string visibleName(std::string_view name) { return printable(os::recode(name, "ISO-8859-1").value_or("")); }

}  // namespace

std::optional<OgreXmlKind> ogreXmlKind(ByteSpan contents) {
    const std::string top = topElementName(contents);
    if (top == "mesh") return OgreXmlKind::Mesh;
    if (top == "skeleton") return OgreXmlKind::Skeleton;
    return std::nullopt;
}

std::variant<Mesh, Skeleton> readOgreXml(const Blob& contents, std::string_view file, Diagnostics& diagnostics) {
    const XmlDocument document(contents, file,
                               {"faces", "vertexbuffer", "boneassignments", "lodfacelist", "pose", "keyframes"});
    const XmlElement root = document.root();
    if (root.is("mesh")) return readMeshXml(root, diagnostics);
    if (root.is("skeleton")) return readSkeletonXml(root);
    root.failUnknown({"mesh", "skeleton"});
}

std::string toHex(ByteSpan bytes) {
    std::string text;
    for (const uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
    return text;
}

Bytes readHex(XmlElement element, std::string_view attribute) {
    const std::string_view text = element.text(attribute);
    Bytes bytes((text.size() + 1) / 2);
    for (size_t i = 0; i < bytes.size(); ++i) {
        const std::string_view pair = text.substr(2 * i, 2);
        if (std::from_chars(pair.begin(), pair.end(), bytes[i], 16).ptr - pair.begin() != 2) {
            element.failValue(attribute, "pairs of hexadecimal digits");
        }
    }
    return bytes;
}

std::string readName(XmlElement element, std::string_view attribute) {
    std::string name(element.text(attribute));
    if (const std::string exact = fmt::format("{}_bytes", attribute); element.find(exact)) {
        const Bytes bytes = readHex(element, exact);
        // Unless someone has edited the name since.
        if (visibleName(asText(bytes)) == name) name = asText(bytes);
    }
    if (name.find('\n') != std::string::npos) element.failValue(attribute, "a name on one line");
    return name;
}

std::string readOptionalName(XmlElement element, std::string_view attribute) {
    return element.find(attribute) ? readName(element, attribute) : "";
}

void writeName(XmlWriter& out, std::string_view attribute, std::string_view name) {
    if (printable(name) == name) {
        out.attribute(attribute, name);
    } else {
        out.attribute(attribute, visibleName(name)).attribute(fmt::format("{}_bytes", attribute), toHex(asBytes(name)));
    }
}

std::optional<BaseKey> readBaseInfo(XmlElement animation) {
    const XmlElement base = animation.child("baseinfo");
    if (!base) return std::nullopt;
    return BaseKey{readOptionalName(base, "baseanimationname"), base.real("basekeyframetime", 0)};
}

void writeBaseInfo(XmlWriter& out, const std::optional<BaseKey>& base) {
    if (!base) return;
    writeName(out.begin("baseinfo"), "baseanimationname", base->animation);
    out.attribute("basekeyframetime", base->time).end();
}

uint32_t readIndex(XmlElement element, std::string_view attribute, size_t count, std::string_view thing) {
    const uint32_t index = element.whole(attribute);
    if (index >= count) {
        element.fail("mesh/index-out-of-range", outOfRange(fmt::format("<{}>", element.name()), thing, index, count));
    }
    return index;
}

void checkClaimedCount(XmlElement element, std::string_view attribute, size_t actual, Diagnostics& diagnostics) {
    if (!element.find(attribute) || element.whole(attribute) == actual) return;
    diagnostics.warning(
        "xml/wrong-count", element.place(),
        fmt::format("<{}> claims a {} of {}, and has {}", element.name(), attribute, element.whole(attribute), actual));
}

}  // namespace ogrecook
