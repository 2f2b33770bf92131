#include "converters/export/obj.h"

#include <algorithm>
#include <charconv>

#include "converters/geometry/streams.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// One line, built in place. Reals get the fewest digits that read back to the same bits.
class ObjLine {
public:
    explicit ObjLine(std::string_view keyword) : end_(std::ranges::copy(keyword, text_.data()).out) {}

    ObjLine& mark(char c) {
        *end_++ = c;
        return *this;
    }

    template <class T>
    ObjLine& number(T value) {
        end_ = std::to_chars(end_, text_.data() + text_.size(), value).ptr;
        return *this;
    }

    template <class Vector>
    ObjLine& vector(const Vector& value) {
        for (int i = 0; i < Vector::length(); ++i) mark(' ').number(value[i]);
        return *this;
    }

    void appendTo(std::string& text) {
        mark('\n');
        text.append(text_.data(), end_);
    }

private:
    static constexpr size_t kLongestLine = 256;

    std::array<char, kLongestLine> text_;
    char* end_;
};

// Calls append(text, index) for each of `count` lines, on all threads and a bounded number at a time.
template <class Append>
void writeLines(ByteSink& sink, size_t count, const Append& append) {
    constexpr size_t kLinesPerTask = 4096;
    constexpr size_t kTasksAtOnce = 32;
    std::vector<std::string> texts(std::min(kTasksAtOnce, count / kLinesPerTask + 1));
    for (size_t first = 0; first < count; first += kLinesPerTask * texts.size()) {
        parallelFor(texts.size(), [&](size_t task) {
            const size_t begin = first + task * kLinesPerTask;
            std::string text = std::move(texts[task]);
            text.clear();
            for (size_t line = begin; line < std::min(count, begin + kLinesPerTask); ++line) append(text, line);
            texts[task] = std::move(text);
        });
        for (const std::string& text : texts) sink.append(asBytes(text));
    }
}

// OBJ numbers each kind of value from 1, through the whole file.
struct ObjNumbering {
    uint64_t position = 1;
    uint64_t texCoord = 1;
    uint64_t normal = 1;
};

void writePiece(const ExportPiece& piece, ObjNumbering& next, ByteSink& sink) {
    const std::vector<Vec3> positions = readPositions(piece.vertices());
    const auto colours = readStream<Vec3>(piece.vertices(), Semantic::Diffuse);
    const auto texCoords = readStream<Vec2>(piece.vertices(), Semantic::TexCoord);
    const auto normals = readStream<Vec3>(piece.vertices(), Semantic::Normal);
    writeLines(sink, positions.size(), [&](std::string& text, size_t i) {
        ObjLine line("v");
        line.vector(positions[i]);
        if (!colours.empty()) line.vector(colours[i]);
        line.appendTo(text);
    });
    writeLines(sink, texCoords.size(), [&](std::string& text, size_t i) {
        ObjLine("vt").vector(Vec2(texCoords[i].x, 1 - texCoords[i].y)).appendTo(text);
    });
    writeLines(sink, normals.size(),
               [&](std::string& text, size_t i) { ObjLine("vn").vector(normals[i]).appendTo(text); });

    const Operation operation = piece.subMesh().operation;
    const size_t corners = operation == Operation::TriangleList ? 3 : operation == Operation::LineList ? 2 : 1;
    const bool withTexCoords = corners == 3 && !texCoords.empty();
    const bool withNormals = corners == 3 && !normals.empty();
    const std::vector<uint32_t>& indices = piece.subMesh().indices.values;
    writeLines(sink, indices.size() / corners, [&](std::string& text, size_t i) {
        ObjLine line(corners == 3 ? "f" : corners == 2 ? "l" : "p");
        for (const uint32_t vertex : std::span(indices).subspan(i * corners, corners)) {
            line.mark(' ').number(next.position + vertex);
            if (withTexCoords || withNormals) line.mark('/');
            if (withTexCoords) line.number(next.texCoord + vertex);
            if (withNormals) line.mark('/').number(next.normal + vertex);
        }
        line.appendTo(text);
    });
    next = {next.position + positions.size(), next.texCoord + texCoords.size(), next.normal + normals.size()};
}

}  // namespace

std::string objWord(std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char c) { return isSpace(c) || c == '#' || c == '\\'; }, '_');
    return word.empty() ? "unnamed" : word;
}

void writeObj(const ExportScene& scene, std::string_view library, ByteSink& sink) {
    sink.append(asBytes(fmt::format("mtllib {}\n", library)));
    ObjNumbering next;
    for (const ExportPiece& piece : scene.pieces) {
        const std::string& material = scene.materials[piece.material].name;
        sink.append(asBytes(fmt::format("o {}\nusemtl {}\n", objWord(piece.name), objWord(material))));
        writePiece(piece, next, sink);
    }
}

std::string objMaterialLibrary(const ExportScene& scene) {
    std::string text;
    for (const ExportMaterial& material : scene.materials) {
        text += fmt::format("\nnewmtl {}\n", objWord(material.name));
        ObjLine("Ka").vector(material.ambient).appendTo(text);
        ObjLine("Kd").vector(Vec3(material.diffuse)).appendTo(text);
        ObjLine("Ks").vector(material.specular).appendTo(text);
        ObjLine("Ke").vector(material.emissive).appendTo(text);
        text += fmt::format("Ns {}\nd {}\nillum {}\n", material.shininess, material.blends ? material.diffuse.a : 1,
                            material.lit ? 2 : 0);
        if (!material.texture) continue;
        std::string file = printable(scene.textures[*material.texture].name);
        std::ranges::replace(file, '\n', ' ');
        text +=
            fmt::format("map_Kd {}{}\n", material.edges[0] == ExportMaterial::Edge::Clamp ? "-clamp on " : "", file);
        if (material.alphaThreshold) text += fmt::format("map_d {}\n", file);
    }
    return text;
}

}  // namespace ogrecook
