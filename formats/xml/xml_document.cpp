#include <tinyxml2.h>

#include <algorithm>

#include "formats/base/os.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/xml/xml_part.h"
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

std::string_view syntaxProblem(tinyxml2::XMLError error) {
    switch (error) {
        case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "there is no element";
        case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this element is not closed by an end tag of its name";
        case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE: return "an attribute is malformed, or given twice";
        case tinyxml2::XML_ERROR_PARSING_ELEMENT: return "a tag is malformed, or the file is truncated";
        case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed";
        case tinyxml2::XML_ERROR_PARSING_DECLARATION: return "a declaration is malformed or misplaced";
        case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is stray text, or the file is truncated";
        case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "elements are nested too deeply";
        default: return "this element is not closed: the file may be truncated";
    }
}

// Parses a text whose last element is a marker of ours. At a zero byte or a stray end tag tinyxml2 stops without
// complaint, and the marker is then missing.
void parseToTheEnd(tinyxml2::XMLDocument& document, std::string_view text, const XmlPart& part) {
    thread_local std::string marked;
    marked.assign(text).append("<ogrecook-end/>");
    if (document.Parse(marked.data(), marked.size()) != tinyxml2::XML_SUCCESS) {
        fail("xml/syntax", part.placeOfLine(document.ErrorLineNum()), std::string(syntaxProblem(document.ErrorID())));
    }
    tinyxml2::XMLElement* last = document.LastChildElement();
    if (last == nullptr || std::string_view(last->Name()) != "ogrecook-end") {
        fail("xml/syntax", part.placeOfLine(last != nullptr ? last->GetLineNum() : 1),
             "a stray end tag or a zero byte follows what starts on this line");
    }
    document.DeleteChild(last);
}

const std::vector<size_t>* windowCuts(const tinyxml2::XMLElement& element, const XmlPart& part) {
    const std::vector<std::vector<size_t>>& runs = part.source.outline.runs;
    const uint64_t index = element.Unsigned64Attribute(kRunAttribute, runs.size());
    return index < runs.size() ? &runs[index] : nullptr;
}

}  // namespace

Place XmlSource::placeAt(size_t offset) const {
    return {file, static_cast<uint32_t>(1 + std::count(text.data(), text.data() + offset, '\n'))};
}

Place XmlPart::placeOfLine(int line) const {
    line = std::max(line, 1);
    const auto after = std::partition_point(segments.begin(), segments.end(),
                                            [&](const XmlSegment& segment) { return segment.firstLine <= line; });
    Place place = source.placeAt(after[-1].sourceOffset);
    place.line += line - after[-1].firstLine;
    return place;
}

struct XmlDocument::State {
    XmlSource source;
    XmlPart part{source, {}};
    tinyxml2::XMLDocument document;
};

XmlDocument::XmlDocument(const Blob& contents, std::string_view file, std::initializer_list<std::string_view> longRuns)
    : state_(std::make_unique<State>()) {
    XmlSource& source = state_->source;
    source.file = file;
    source.text = asUtf8(contents, file);
    source.outline = outlineXml(source.text, longRuns);
    if (!source.outline.unclosedName.empty()) {
        fail("xml/syntax", source.placeAt(source.outline.unclosedOffset),
             fmt::format("<{}> is not closed: the file may be truncated", source.outline.unclosedName));
    }
    state_->part.segments = source.outline.segments;
    parseToTheEnd(state_->document, source.outline.text, state_->part);
    if (!root()) fail("xml/syntax", source.placeAt(0), std::string(syntaxProblem(tinyxml2::XML_ERROR_EMPTY_DOCUMENT)));
    if (const XmlElement second = root().nextSibling()) second.fail("xml/syntax", "there is a second top element");
}

XmlDocument::~XmlDocument() = default;

XmlElement XmlDocument::root() const { return {state_->document.RootElement(), &state_->part}; }

XmlWindows::XmlWindows(XmlElement run) : run_(run) {}

size_t XmlWindows::count() const {
    if (!run_) return 0;
    const std::vector<size_t>* cuts = windowCuts(*run_.element_, *run_.part_);
    return cuts != nullptr ? cuts->size() - 1 : 1;
}

void XmlWindows::forEach(const std::function<void(size_t, XmlElement)>& read) const {
    if (!run_) return;
    const std::vector<size_t>* cuts = windowCuts(*run_.element_, *run_.part_);
    if (cuts == nullptr) return read(0, run_.firstChild());

    const XmlSource& source = run_.part_->source;
    parallelFor(cuts->size() - 1, [&](size_t window) {
        thread_local tinyxml2::XMLDocument document;
        const XmlSegment segment{1, (*cuts)[window]};
        const XmlPart part{source, {&segment, 1}};
        const size_t end = (*cuts)[window + 1];
        parseToTheEnd(document, source.text.text().substr(segment.sourceOffset, end - segment.sourceOffset), part);
        read(window, {document.FirstChildElement(), &part});

        constexpr size_t kWindowsAtOnce = 64;
        if (window > 0 && window % kWindowsAtOnce == 0) {
            const size_t done = (*cuts)[window - kWindowsAtOnce];
            source.text.release(done, segment.sourceOffset - done);
        }
    });
}

}  // namespace ogrecook
