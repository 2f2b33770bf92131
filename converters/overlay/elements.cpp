#include "converters/overlay/elements.h"

#include <cmath>

#include "converters/cook/script_words.h"
#include "converters/cook/surface.h"
#include "formats/base/text.h"
#include "formats/pack/colour.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

using pack::ScreenLength;
using script::Object;
using script::Property;

constexpr ScreenLength kViewportWidth{1, 0, 0};
constexpr ScreenLength kViewportHeight{0, 1, 0};
constexpr ScreenLength kPixel{0, 0, 1};
constexpr Vec4 kWholeTexture{0, 0, 1, 1};

struct ScreenBox {
    ScreenLength left{0};
    ScreenLength top{0};
    ScreenLength width = kViewportWidth;
    ScreenLength height = kViewportHeight;
};

// An element's lines, in its own units.
class ElementLines {
public:
    explicit ElementLines(const Object& element) : element_(element) {
        constexpr float kAspectAdjustedUnits = 10000;
        const std::string_view mode = word("metrics_mode");
        if (mode == "pixels") across_ = down_ = kPixel;
        if (mode == "relative_aspect_adjusted") across_ = down_ = kViewportHeight / kAspectAdjustedUnits;
    }

    const Property* find(std::string_view keyword) const { return element_.find(keyword); }
    std::string_view word(std::string_view keyword) const { return find(keyword) ? find(keyword)->word() : ""; }
    float real(std::string_view keyword, float fallback) const {
        return find(keyword) ? find(keyword)->real() : fallback;
    }
    bool flag(std::string_view keyword, bool fallback) const {
        return find(keyword) ? find(keyword)->flag() : fallback;
    }
    Vec4 coordinates(std::string_view keyword, const Vec4& fallback) const {
        const Property* line = find(keyword);
        return line ? Vec4(line->vector(), line->real(3)) : fallback;
    }
    // How far along the parent, or the line of text, the keyword puts the origin.
    float share(std::string_view keyword) const {
        return meaningOf<float>(word(keyword), {{"", 0}, {"center", 0.5F}, {"right", 1}, {"bottom", 1}});
    }

    ScreenLength across(float value) const { return across_ * value; }
    ScreenLength down(float value) const { return down_ * value; }
    // OGRE keeps the sizes of borders and letters as whole numbers, unless they are relative.
    float truncated(float value) const { return down_ == kViewportHeight ? value : std::trunc(value); }

    ScreenBox boxWithin(const ScreenBox& parent) const {
        return {parent.left + parent.width * share("horz_align") + across(real("left", 0)),
                parent.top + parent.height * share("vert_align") + down(real("top", 0)), across(real("width", 1)),
                down(real("height", 1))};
    }

    const Object& object() const { return element_; }
    Referrer referrerAt(const Property& line) const {
        return {line.place(), fmt::format("overlay element '{}'", element_.name)};
    }

private:
    const Object& element_;
    ScreenLength across_ = kViewportWidth;
    ScreenLength down_ = kViewportHeight;
};

pack::OverlayQuad quadOf(const ScreenBox& box, const Vec4& coordinates) {
    return {box.left, box.top, box.left + box.width, box.top + box.height, coordinates, {}, {}};
}

class ElementLayout {
public:
    ElementLayout(PackBuilder& builder, const scene::Properties& settings) : builder_(builder), settings_(settings) {}

    void addElement(const Object& object, const ScreenBox& parent) {
        const ElementLines element(object);
        const scene::Property* visible = settingOf("visible", object);
        if (!(visible ? visible->flag() : element.flag("visible", true))) return;
        const ScreenBox box = element.boxWithin(parent);
        const std::string_view type = object.type();
        if (type == "TextArea" || type == "TTY") {
            addText(element, box, captionOf(element, "caption", 0));
        } else if (object.typedRule() == object.rule) {
            builder_.diagnostics.warning(
                "overlay/unknown-type", object.place(),
                fmt::format("'{}' is of a plugin's type, {}, and is not drawn", object.name, type));
        } else {
            addPanel(element, box);
            if (type.ends_with("Button")) addTemplateText(element, "caption", box);
            if (type == "TextBox") addTemplateText(element, "text_area", box);
            if (element.find("item_template")) addListItems(element, box);
        }

        // OGRE keeps a container's children by name, and draws them in that order.
        std::vector<const Object*> children;
        for (const Object& child : object.children) children.push_back(&child);
        std::ranges::stable_sort(children, {}, &Object::name);
        for (const Object* child : children) addElement(*child, box);
    }

    std::vector<OverlayPiece> take() { return std::move(pieces_); }

private:
    const scene::Property* settingOf(std::string_view kind, const Object& element) const {
        return scene::findProperty(settings_, fmt::format("{}:{}", kind, element.name));
    }

    std::string captionOf(const ElementLines& element, std::string_view keyword, size_t firstWord) const {
        if (const scene::Property* setting = settingOf("caption", element.object())) return setting->data;
        const Property* line = element.find(keyword);
        return line ? Property{keyword, line->values.subspan(firstWord)}.text() : "";
    }

    void addBatch(const ElementLines& element, const Property* material, const std::vector<pack::OverlayQuad>& quads,
                  const std::vector<Vec2>& tiling = {Vec2(1)}) {
        if (!material || material->word().empty()) return;
        pieces_.emplace_back(pack::OverlayBatch{
            builder_.materials.named(material->word(), element.referrerAt(*material), MaterialUse::Overlay),
            builder_.writer.addArray(quads), builder_.writer.addArray(tiling)});
    }

    void addPanel(const ElementLines& element, const ScreenBox& box) {
        const ScreenBox middle = addBorder(element, box);
        if (element.flag("transparent", false)) return;
        std::vector<Vec2> tiling(pack::kMaxCoordinateSets, Vec2(1));
        for (const Property& line : element.object().properties) {
            if (line.keyword == "tiling" && line.integer() < tiling.size())
                tiling[line.integer()] = {line.real(1), line.real(2)};
        }
        const Property* released = element.find("button_up_material");
        addBatch(element, released ? released : element.find("material"),
                 {quadOf(middle, element.coordinates("uv_coords", kWholeTexture))}, tiling);
    }

    // Returns what the border encloses.
    ScreenBox addBorder(const ElementLines& element, const ScreenBox& box) {
        const Property* size = element.find("border_size");
        if (!size) return box;
        const auto side = [&](size_t index) { return element.truncated(size->real(index)); };
        const ScreenLength right = box.left + box.width;
        const ScreenLength bottom = box.top + box.height;
        const std::array xs{box.left, box.left + element.across(side(0)), right - element.across(side(1)), right};
        const std::array ys{box.top, box.top + element.down(side(2)), bottom - element.down(side(3)), bottom};
        constexpr std::array<std::string_view, 3> kRows{"top", "", "bottom"};
        constexpr std::array<std::string_view, 3> kColumns{"left", "", "right"};
        std::vector<pack::OverlayQuad> quads;
        for (size_t row = 0; row < kRows.size(); ++row) {
            for (size_t column = 0; column < kColumns.size(); ++column) {
                if (row == 1 && column == 1) continue;
                const Vec4 coordinates =
                    element.coordinates(fmt::format("border_{}{}_uv", kRows[row], kColumns[column]), Vec4(0));
                quads.push_back({xs[column], ys[row], xs[column + 1], ys[row + 1], coordinates, {}, {}});
            }
        }
        const Property* released = element.find("border_up_material");
        addBatch(element, released ? released : element.find("border_material"), quads);
        return {xs[1], ys[1], xs[2] - xs[1], ys[2] - ys[1]};
    }

    void addText(const ElementLines& element, const ScreenBox& box, std::string_view caption) {
        constexpr float kDefaultLineHeight = 0.02F;
        const Property* font = element.find("font_name");
        if (!font || caption.empty()) return;
        TextBlock block;
        block.text = codePointsOf(caption);
        block.font = font->text();
        block.referrer = element.referrerAt(*font);
        block.left = box.left;
        block.top = box.top;
        block.alignment = element.share("alignment");
        block.lineHeight = kViewportHeight * kDefaultLineHeight;
        for (const Property& line : element.object().properties) {
            if (line.keyword == "char_height") block.lineHeight = element.down(element.truncated(line.real()));
            if (line.keyword == "space_width") block.spaceWidth = element.down(element.truncated(line.real()));
            if (line.keyword == "colour" || line.keyword == "colour_top")
                block.topColour = pack::toRgba8(line.colour());
            if (line.keyword == "colour" || line.keyword == "colour_bottom")
                block.bottomColour = pack::toRgba8(line.colour());
        }
        pieces_.emplace_back(std::move(block));
    }

    // The template that the line names first.
    const Object* templateOf(const ElementLines& element, std::string_view keyword) {
        const Property* line = element.find(keyword);
        if (!line) return nullptr;
        const Object* found = builder_.scripts().find("overlay_element", line->word(), builder_.diagnostics);
        if (!found) builder_.reportMissing("template", line->word(), element.referrerAt(*line));
        return found;
    }

    // The widgets of OGRE 0.9 name a TextArea template, and then give its text.
    void addTemplateText(const ElementLines& element, std::string_view keyword, const ScreenBox& box) {
        if (const Object* style = templateOf(element, keyword)) {
            const ElementLines text(*style);
            addText(text, text.boxWithin(box), captionOf(element, keyword, 1));
        }
    }

    // "One|*Two|Three": a star marks the selected item.
    void addListItems(const ElementLines& list, const ScreenBox& box) {
        const scene::Property* items = settingOf("items", list.object());
        const Object* style = items ? templateOf(list, "item_template") : nullptr;
        if (!style) return;
        const ElementLines text(*style);
        const ScreenLength indent = list.across(list.real("h_spacing", 0));
        const ScreenLength gap = list.down(list.real("v_spacing", 0));
        ScreenBox row{box.left + indent, box.top + gap, box.width - indent, text.boxWithin(box).height};
        for (const std::string_view item : split(items->data, '|')) {
            const bool selected = item.starts_with('*');
            addBatch(list, list.find(selected ? "item_material_selected" : "item_material"),
                     {quadOf(row, kWholeTexture)});
            addText(text, row, item.substr(selected ? 1 : 0));
            row.top += row.height + gap;
        }
    }

    PackBuilder& builder_;
    const scene::Properties& settings_;
    std::vector<OverlayPiece> pieces_;
};

}  // namespace

std::vector<OverlayPiece> layOutElements(PackBuilder& builder, const Object& overlay,
                                         const scene::Properties& settings) {
    ElementLayout layout(builder, settings);
    for (const Object& child : overlay.children) {
        if (child.keyword == "overlay_element") layout.addElement(child, {});
    }
    return layout.take();
}

}  // namespace ogrecook
