// The ASCII format has one record a line. Each mesh has its own vertices, normals and triangles; a vertex has one
// joint; times are frames. The comments that may follow the joints are not read.

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/base/os.h"
#include "formats/base/text.h"
#include "formats/milkshape/document.h"

namespace ogrecook::milkshape {
namespace {

// Reads the fields of one line after another, passing over blank lines and comments.
class FieldReader {
public:
    FieldReader(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

    Place place() const { return {std::string(file_), lineNumber_, static_cast<uint32_t>(fieldStart_ + 1)}; }

    FieldReader& nextLine(std::string_view what) {
        what_ = what;
        if (!advance()) fail("file/truncated", place(), fmt::format("the file ends where {} should follow", what));
        return *this;
    }

    template <class T>
    T number() {
        const std::string_view field = word();
        if (const auto value = parseNumber<T>(field)) return *value;
        if constexpr (std::is_floating_point_v<T>) {
            // How the Windows C library prints what is not finite: "-1.#IND00".
            if (field.find(".#") != std::string_view::npos) return std::numeric_limits<T>::quiet_NaN();
        }
        failField(field);
    }

    float finite() {
        const auto value = number<float>();
        if (!std::isfinite(value)) failField(line_.substr(fieldStart_, cursor_ - fieldStart_));
        return value;
    }

    Vec3 finiteVector() { return {finite(), finite(), finite()}; }

    // A count of records that take a line each.
    uint32_t count() {
        const auto value = number<uint32_t>();
        if (value <= rest_.size() / 2) return value;
        fail("file/truncated", place(), fmt::format("the file is too short for {} more records", value));
    }

    uint32_t index(size_t limit, std::string_view what) {
        const auto value = number<uint32_t>();
        if (value < limit) return value;
        fail("milkshape/index-range", place(), fmt::format("{} {} is used, but the mesh has {}", what, value, limit));
    }

    // Names are not escaped, so one runs from the line's first quotation mark to its last.
    std::string quoted() {
        const size_t open = line_.find('"');
        const size_t close = line_.rfind('"');
        if (open == close) fail("milkshape/syntax", place(), fmt::format("expected {} in quotation marks", what_));
        cursor_ = close + 1;
        return std::string(line_.substr(open + 1, close - open - 1));
    }

    FieldReader& heading(std::string_view label) {
        nextLine(label);
        if (!startsWithIgnoringCase(line_.substr(cursor_), label)) {
            fail("milkshape/syntax", place(), fmt::format("expected '{}'", label));
        }
        cursor_ += label.size();
        return *this;
    }

    bool nextIs(std::string_view label) const {
        FieldReader ahead = *this;
        return ahead.advance() && startsWithIgnoringCase(ahead.line_.substr(ahead.cursor_), label);
    }

private:
    bool advance() {
        while (!rest_.empty()) {
            size_t end = 0;
            while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
            line_ = rest_.substr(0, end);
            rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
            ++lineNumber_;
            cursor_ = 0;
            skipSpace();
            if (cursor_ < line_.size() && !line_.substr(cursor_).starts_with("//")) return true;
        }
        return false;
    }

    void skipSpace() {
        while (cursor_ < line_.size() && isSpace(line_[cursor_])) ++cursor_;
        fieldStart_ = cursor_;
    }

    std::string_view word() {
        skipSpace();
        while (cursor_ < line_.size() && !isSpace(line_[cursor_])) ++cursor_;
        return line_.substr(fieldStart_, cursor_ - fieldStart_);
    }

    [[noreturn]] void failField(std::string_view field) const {
        if (field.empty()) fail("milkshape/syntax", place(), fmt::format("the line ends in the middle of {}", what_));
        fail("milkshape/not-a-number", place(),
             fmt::format("'{}' in {} is not a number of the kind needed", field, what_),
             field.find(',') != std::string_view::npos ? "decimals take a point, not a comma" : "");
    }

    std::string_view rest_;
    std::string_view file_;
    std::string_view line_;
    std::string_view what_;
    uint32_t lineNumber_ = 0;
    size_t cursor_ = 0;
    size_t fieldStart_ = 0;
};

// The highest number by which a material or a joint is called before their count is known.
struct ForwardReference {
    int highest = -1;
    Place place;

    std::optional<uint32_t> read(FieldReader& in) {
        const int index = in.number<int>();
        if (index > highest) *this = {index, in.place()};
        return index < 0 ? std::nullopt : std::optional<uint32_t>(index);
    }

    void check(size_t count, std::string_view what) const {
        if (count == 0 || highest < static_cast<int>(count)) return;
        fail("milkshape/index-range", place, fmt::format("{} {} is used, but the file has {}", what, highest, count));
    }
};

class AsciiReader {
public:
    AsciiReader(std::string_view text, std::string_view file, float framesPerSecond) : in_(text, file) {
        document_.framesPerSecond = framesPerSecond;
    }

    Document read() {
        if (in_.nextIs("Frames:")) document_.frameCount = in_.heading("Frames:").number<int>();
        if (in_.nextIs("Frame:")) in_.heading("Frame:");
        for (uint32_t count = in_.heading("Meshes:").count(); count > 0; --count) readMesh();
        for (uint32_t count = in_.heading("Materials:").count(); count > 0; --count) readMaterial();
        for (uint32_t count = in_.heading("Bones:").count(); count > 0; --count) readJoint();

        materialUse_.check(document_.materials.size(), "material");
        jointUse_.check(document_.joints.size(), "joint");
        if (document_.materials.empty()) {
            for (Group& group : document_.groups) group.material.reset();
        }
        if (document_.joints.empty()) {
            for (Vertex& vertex : document_.vertices) vertex.influences = {};
        }
        return std::move(document_);
    }

private:
    void readMesh() {
        Group& group = document_.groups.emplace_back();
        group.name = in_.nextLine("a mesh's name").quoted();
        in_.number<int>();  // the editor's flags
        group.material = materialUse_.read(in_);

        const size_t firstVertex = document_.vertices.size();
        std::vector<Vec2> texCoords(in_.nextLine("a vertex count").count());
        for (Vec2& texCoord : texCoords) {
            in_.nextLine("a vertex").number<int>();  // the editor's flags
            Vertex& vertex = document_.vertices.emplace_back();
            vertex.position = in_.finiteVector();
            texCoord = {in_.number<float>(), in_.number<float>()};
            if (const auto joint = jointUse_.read(in_)) vertex.influences[0] = {*joint, 1};
        }

        std::vector<Vec3> normals(in_.nextLine("a normal count").count());
        for (Vec3& normal : normals) {
            normal = {in_.nextLine("a normal").number<float>(), in_.number<float>(), in_.number<float>()};
        }

        for (uint32_t count = in_.nextLine("a triangle count").count(); count > 0; --count) {
            in_.nextLine("a triangle").number<int>();  // the editor's flags
            group.triangles.push_back(document_.triangles.size());
            Triangle& triangle = document_.triangles.emplace_back();
            for (size_t corner = 0; corner < 3; ++corner) {
                const uint32_t vertex = in_.index(texCoords.size(), "vertex");
                triangle.vertices[corner] = firstVertex + vertex;
                triangle.texCoords[corner] = texCoords[vertex];
            }
            for (Vec3& normal : triangle.normals) normal = normals[in_.index(normals.size(), "normal")];
        }
    }

    void readMaterial() {
        Material& material = document_.materials.emplace_back();
        material.name = in_.nextLine("a material's name").quoted();
        for (Vec4* colour : {&material.ambient, &material.diffuse, &material.specular, &material.emissive}) {
            *colour = {in_.nextLine("a colour").finiteVector(), in_.finite()};
        }
        material.shininess = in_.nextLine("a shininess").finite();
        material.opacity = in_.nextLine("a transparency").finite();
        material.texture = in_.nextLine("a texture's name").quoted();
        material.alphaMap = in_.nextLine("an alpha map's name").quoted();
    }

    std::vector<Key> readKeys() {
        std::vector<Key> keys(in_.nextLine("a key count").count());
        for (Key& key : keys) key = {in_.nextLine("a key").finite() / document_.framesPerSecond, in_.finiteVector()};
        return keys;
    }

    void readJoint() {
        Joint& joint = document_.joints.emplace_back();
        joint.name = in_.nextLine("a joint's name").quoted();
        joint.parent = in_.nextLine("a parent's name").quoted();
        in_.nextLine("a joint's rest pose").number<int>();  // the editor's flags
        joint.position = in_.finiteVector();
        joint.rotation = in_.finiteVector();
        joint.positionKeys = readKeys();
        joint.rotationKeys = readKeys();
    }

    FieldReader in_;
    Document document_;
    ForwardReference materialUse_;
    ForwardReference jointUse_;
};

// The text in single bytes, kept in `storage` where it had to be converted.
std::string_view narrowText(ByteSpan bytes, std::string& storage) {
    const std::string_view text = asText(bytes);
    if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return withoutByteOrderMark(text);
    storage = os::recode(text, "UTF-16").value_or("");
    return storage;
}

}  // namespace

bool isAscii(ByteSpan bytes) {
    constexpr size_t kHeadSize = 256;
    std::string storage;
    const std::string_view head = trim(narrowText(bytes.first(std::min(bytes.size(), kHeadSize)), storage));
    const std::string lowered = toLower(head);
    // Some exporters put their own name in place of Milkshape's heading.
    return (head.starts_with("//") && lowered.find("milkshape 3d ascii") != std::string::npos) ||
           (FieldReader(head, {}).nextIs("Frames:") && lowered.find("meshes:") != std::string::npos);
}

Document readAscii(ByteSpan bytes, std::string_view file, float framesPerSecond) {
    std::string storage;
    return AsciiReader(narrowText(bytes, storage), file, framesPerSecond).read();
}

}  // namespace ogrecook::milkshape
