#include "formats/base/os.h"
#include "formats/base/text.h"
#include "formats/xml/xml_outline.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook {
namespace {

// As the XML specification has it: the byte order mark, else the declaration, else UTF-8.
std::string declaredEncoding(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "utf-16";
    if (text.starts_with(std::string_view("<\0", 2))) return "utf-16le";
    if (text.starts_with(std::string_view("\0<", 2))) return "utf-16be";
    const std::string_view declaration = text.starts_with("<?xml") ? text.substr(0, text.find('>')) : "";
    const size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return "utf-8";
    const std::string_view rest = declaration.substr(quote + 1);
    const std::string name = toLower(rest.substr(0, rest.find(declaration[quote])));
    // A declaration that could be read a byte a letter is not in UTF-16, whatever it says.
    return name.starts_with("utf") || name.empty() ? "utf-8" : name;
}

Blob asUtf8(const Blob& contents, std::string_view file) {
    const std::string encoding = declaredEncoding(contents.text());
    if (encoding == "utf-8") return contents;
    std::optional<std::string> text = os::recode(contents.text(), encoding);
    if (!text) fail("xml/encoding", {std::string(file), 1}, fmt::format("the text cannot be read as {}", encoding));
    return Blob::from(std::move(*text));
}

}  // namespace

struct XmlDocument::State {
    XmlSource source;
    std::vector<XmlSegment> segments;
    XmlOrigin origin{source, {}};
    XmlTree tree;
};

XmlDocument::XmlDocument(const Blob& contents, std::string_view file, std::initializer_list<std::string_view> longRuns)
    : state_(std::make_unique<State>()) {
    XmlSource& source = state_->source;
    source.file = file;
    source.text = asUtf8(contents, file);
    XmlOutline outline = outlineXml(source, longRuns);
    source.runs = std::move(outline.runs);
    state_->segments = std::move(outline.segments);
    state_->origin.segments = state_->segments;
    state_->tree = parseXmlTree(outline.text, state_->origin);
    if (!root()) fail("xml/syntax", source.placeAt(0), "there is no element");
    if (const XmlElement second = root().nextSibling()) second.fail("xml/syntax", "there is a second top element");
}

XmlDocument::~XmlDocument() = default;

XmlElement XmlDocument::root() const { return {state_->tree.first(), &state_->origin}; }

}  // namespace ogrecook
