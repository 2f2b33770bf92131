#include "formats/xml/xml_tree.h"

#include <tinyxml2.h>

#include <algorithm>

namespace ogrecook {
namespace {

std::string_view syntaxProblem(tinyxml2::XMLError error) {
    switch (error) {
        case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this element is not closed by an end tag of its name";
        case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE: return "an attribute is malformed, or given twice";
        case tinyxml2::XML_ERROR_PARSING_ELEMENT: return "a tag is malformed, or the file is truncated";
        case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed";
        case tinyxml2::XML_ERROR_PARSING_DECLARATION: return "a declaration is malformed or misplaced";
        case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is stray text, or the file is truncated";
        case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "elements are nested about 100 deep, which is the limit";
        default: return "this element is not closed: the file may be truncated";
    }
}

// tinyxml2 compares each attribute with all those before it.
void refuseCrowdedTags(std::string_view text, const XmlOrigin& origin) {
    constexpr size_t kMostAttributes = 4096;
    size_t count = 0;
    int line = 1;
    char quote = 0;
    bool inTag = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        line += c == '\n' ? 1 : 0;
        if (quote != 0) {
            quote = c == quote ? '\0' : quote;
        } else if (c == '<' || c == '>') {
            inTag = c == '<' && !text.substr(at).starts_with("<!");
            count = 0;
        } else if (inTag && (c == '"' || c == '\'')) {
            quote = c;
            if (++count <= kMostAttributes) continue;
            fail("xml/syntax", origin.placeOfLine(line),
                 fmt::format("a tag has more than {} attributes", kMostAttributes));
        }
    }
}

// At a zero byte or a stray end tag tinyxml2 stops without complaint, and then misses a marker put at the end.
void parseToTheEnd(tinyxml2::XMLDocument& document, std::string_view text, const XmlOrigin& origin) {
    const std::string marked = std::string(text).append("<ogrecook-end/>");
    if (document.Parse(marked.data(), marked.size()) != tinyxml2::XML_SUCCESS) {
        fail("xml/syntax", origin.placeOfLine(document.ErrorLineNum()), std::string(syntaxProblem(document.ErrorID())));
    }
    tinyxml2::XMLElement* last = document.LastChildElement();
    if (last == nullptr || std::string_view(last->Name()) != "ogrecook-end") {
        fail("xml/syntax", origin.placeOfLine(last != nullptr ? last->GetLineNum() : 1),
             "a stray end tag or a zero byte follows what starts on this line");
    }
    document.DeleteChild(last);
}

class TreeCopier {
public:
    // The text bounds what it can hold, so nothing is ever reallocated.
    explicit TreeCopier(std::string_view text) {
        tree.nodes.reserve(std::count(text.begin(), text.end(), '<'));
        tree.attributes.reserve(std::count(text.begin(), text.end(), '='));
        tree.strings = std::make_unique_for_overwrite<char[]>(text.size());
    }

    // Returns the first of them.
    const XmlNode* copySiblings(const tinyxml2::XMLElement* element) {
        const XmlNode* first = nullptr;
        for (const XmlNode** link = &first; element != nullptr; element = element->NextSiblingElement()) {
            XmlNode& node =
                tree.nodes.emplace_back(XmlNode{.name = keep(element->Name()), .line = element->GetLineNum()});
            const size_t before = tree.attributes.size();
            for (const tinyxml2::XMLAttribute* each = element->FirstAttribute(); each != nullptr; each = each->Next()) {
                tree.attributes.push_back({keep(each->Name()), keep(each->Value())});
            }
            node.attributes = std::span(tree.attributes).subspan(before);
            node.firstChild = copySiblings(element->FirstChildElement());
            *link = &node;
            link = &node.nextSibling;
        }
        return first;
    }

    XmlTree tree;

private:
    std::string_view keep(std::string_view text) {
        char* copy = tree.strings.get() + used_;
        used_ += text.copy(copy, text.size());
        return {copy, text.size()};
    }

    size_t used_ = 0;
};

}  // namespace

Place XmlSource::placeAt(size_t offset) const {
    return {file, static_cast<uint32_t>(1 + std::count(text.data(), text.data() + offset, '\n'))};
}

Place XmlOrigin::placeOfLine(int line) const {
    line = std::max(line, 1);
    const auto after = std::partition_point(segments.begin(), segments.end(),
                                            [&](const XmlSegment& segment) { return segment.firstLine <= line; });
    Place place = source.placeAt(after[-1].sourceOffset);
    place.line += line - after[-1].firstLine;
    return place;
}

XmlTree parseXmlTree(std::string_view text, const XmlOrigin& origin) {
    refuseCrowdedTags(text, origin);
    tinyxml2::XMLDocument document;
    parseToTheEnd(document, text, origin);
    TreeCopier copier(text);
    copier.copySiblings(document.FirstChildElement());
    return std::move(copier.tree);
}

}  // namespace ogrecook
