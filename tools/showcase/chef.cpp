// The chef: a skinned Milkshape character, in centimetres. Frames 1 to 25 are a walk, and 31 to 55 a wave.

#include <glm/glm.hpp>

#include "formats/milkshape/document.h"
#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"
#include "tools/showcase/surface.h"

namespace ogrecook::showcase {
namespace {

// Each right joint follows its left one.
// clang-format off
enum JointId : uint32_t {
    Pelvis, Chest, Head,
    LeftShoulder, RightShoulder, LeftElbow, RightElbow, LeftHand, RightHand,
    LeftHip, RightHip, LeftKnee, RightKnee, LeftFoot, RightFoot,
    JointCount,
};
// clang-format on

enum Cloth : uint32_t { Skin, Jacket, Linen, Scarf, Trousers, Leather, Ivory };

constexpr int kFramesPerClip = 24;
constexpr int kFirstWalkFrame = 1;
constexpr int kFirstWaveFrame = 31;

// A joint that moves the skin from a height down to the next one's.
struct Reach {
    JointId joint;
    float top = 1000;
};
using Chain = std::vector<Reach>;

struct Pose {
    std::array<Vec3, JointCount> degrees{};
    Vec3 pelvisShift{0};
};

JointId onTheRight(JointId joint) { return joint > Head ? static_cast<JointId>(joint + 1) : joint; }

void addJoints(milkshape::Document& chef) {
    std::array<Vec3, JointCount> places{};
    const auto add = [&](const std::string& name, Vec3 place, std::optional<JointId> parent) {
        places[chef.joints.size()] = place;
        chef.joints.push_back({.name = name,
                               .parent = parent ? chef.joints[*parent].name : "",
                               .position = parent ? place - places[*parent] : place});
    };
    const auto addPair = [&](const std::string& name, Vec3 place, JointId parent) {
        add("Left" + name, place, parent);
        add("Right" + name, place * Vec3(-1, 1, 1), onTheRight(parent));
    };
    add("Pelvis", {0, 54, 0}, {});
    add("Chest", {0, 76, 0}, Pelvis);
    add("Head", {0, 114, 2}, Chest);
    addPair("Shoulder", {29, 103, 0}, Chest);
    addPair("Elbow", {42, 81, -1}, LeftShoulder);
    addPair("Hand", {47, 56, 2}, LeftElbow);
    addPair("Hip", {15, 52, 0}, Pelvis);
    addPair("Knee", {16, 29, 2}, LeftHip);
    addPair("Foot", {16, 9, 0}, LeftKnee);
}

void addMaterials(milkshape::Document& chef) {
    const auto add = [&](const std::string& name, uint32_t colour, float gloss, const std::string& texture = {}) {
        const Vec4 diffuse(rgb(colour), 1);
        chef.materials.push_back({.name = name,
                                  .ambient = diffuse,
                                  .diffuse = diffuse,
                                  .specular = Vec4(Vec3(gloss), 1),
                                  .shininess = 24,
                                  .texture = texture});
        chef.groups.push_back({.name = name, .material = static_cast<uint32_t>(chef.groups.size())});
    };
    add("Skin", 0xFFFFFF, 0.12F, "skin.png");
    add("Jacket", 0xFFFFFF, 0, "jacket.png");
    add("Linen", 0xF4F0E6, 0);
    add("Scarf", 0xD8402F, 0.1F);
    add("Trousers", 0x39404F, 0);
    add("Leather", 0x33211A, 0.45F);
    add("Ivory", 0xFFFBEA, 0.5F);
}

milkshape::Vertex skinned(Vec3 position, const Chain& chain) {
    constexpr float kBlendHeight = 16;
    milkshape::Vertex vertex{position};
    float left = 1;
    size_t slot = 0;
    for (size_t link = 0; link < chain.size(); ++link) {
        const float below = link + 1 < chain.size() ? inside(position.y - chain[link + 1].top, kBlendHeight) : 0;
        const float weight = left * (1 - std::round(below * 100) / 100);
        if (weight > 0) vertex.influences[slot++] = {chain[link].joint, weight};
        left -= weight;
    }
    return vertex;
}

void addPiece(milkshape::Document& chef, Cloth cloth, const Chain& chain, const Sheet& sheet, Grid grid = {}) {
    const Surface surface = tessellate(sheet, grid);
    const auto first = static_cast<uint32_t>(chef.vertices.size());
    for (const Vec3& position : surface.positions) chef.vertices.push_back(skinned(position, chain));
    for (const auto& corners : surface.triangles) {
        chef.groups[cloth].triangles.push_back(static_cast<uint32_t>(chef.triangles.size()));
        milkshape::Triangle& triangle = chef.triangles.emplace_back();
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            triangle.vertices[corner] = first + corners[corner];
            triangle.normals[corner] = surface.normals[corners[corner]];
            triangle.texCoords[corner] = surface.texCoords[corners[corner]];
        }
    }
}

void addPieces(milkshape::Document& chef, Cloth cloth, Chain chain, const Sheet& left, Grid grid = {10, 6}) {
    addPiece(chef, cloth, chain, left, grid);
    for (Reach& reach : chain) reach.joint = onTheRight(reach.joint);
    addPiece(chef, cloth, chain, mirrored(left), grid);
}

void addBody(milkshape::Document& chef) {
    const Sheet trunk = lathe({{0, 118}, {17, 114}, {28, 102}, {32, 87}, {35, 71}, {33, 56}, {27, 45}, {0, 43}});
    const Sheet paunch = [&](Vec2 at) {
        const Vec3 point = trunk(at);
        return Vec3(point.x, point.y, point.z * 0.86F + 5 * std::sin(at.y * at.y * kPi));
    };
    addPiece(chef, Jacket, {{Chest}, {Pelvis, 74}}, paunch, {24, 14});
    addPiece(chef, Scarf, {{Chest}}, ring({0, 111, 3}, 19, 5), {18, 6});
    addPieces(chef, Scarf, {{Chest}}, tube({{0, 108, 25, 0}, {2, 106, 26, 3}, {6, 101, 28, 4}, {10, 94, 29, 0}}),
              {8, 5});

    const Chain arm{{LeftShoulder}, {LeftElbow, 81}, {LeftHand, 60}};
    addPieces(chef, Linen, arm, tube({{20, 109, 0, 0}, {25, 106, 0, 10}, {35, 95, 0, 12}, {40, 85, -1, 11}}), {12, 7});
    addPieces(chef, Linen, arm, ellipsoid({40, 85, -1}, {13, 5.5F, 13}), {12, 5});
    addPieces(chef, Skin, arm, tube({{39, 88, -1, 8}, {42, 79, -1, 9}, {45, 70, 0, 10}, {47, 59, 2, 7}}), {12, 7});
    addPieces(chef, Skin, {{LeftHand}}, ellipsoid({47, 52, 3}, {9, 11, 11}), {12, 8});
    addPieces(chef, Skin, {{LeftHand}}, ellipsoid({43, 54, 13}, {4, 6, 4.5F}), {8, 5});

    const Chain leg{{LeftHip}, {LeftKnee, 29}};
    addPieces(chef, Trousers, leg, tube({{14, 56, 0, 13}, {15, 42, 1, 13}, {16, 29, 2, 11}, {16, 13, 0, 10}}), {12, 8});
    addPieces(chef, Leather, {{LeftKnee}}, ellipsoid({16, 14, 0}, {12, 6, 12}), {12, 5});
    addPieces(chef, Leather, {{LeftFoot}}, ellipsoid({17, 7, 7}, {12, 7.5F, 19}), {12, 8});
}

void addHead(milkshape::Document& chef) {
    const Chain head{{Head}};
    addPiece(chef, Skin, head, ellipsoid({0, 132, 5}, {23, 22, 21}), {18, 12});
    addPiece(chef, Skin, head, ellipsoid({0, 120, 13}, {23, 10.5F, 19}), {18, 9});
    addPiece(chef, Skin, head, ellipsoid({0, 132, 27}, {7.5F, 5, 6}), {12, 7});
    addPieces(chef, Skin, head, tube({{19, 133, 3, 4}, {27, 135, 2, 6}, {35, 139, 0, 4}, {43, 146, -2, 0}}));
    addPieces(chef, Ivory, head, ellipsoid({8.5F, 139, 22}, {5.5F, 6, 4.5F}), {12, 8});
    addPieces(chef, Leather, head, ellipsoid({8, 139, 25.6F}, {2.4F, 2.8F, 1.4F}), {8, 5});
    addPieces(chef, Leather, head,
              tube({{3, 145, 23, 0}, {6, 146.5F, 23, 1.7F}, {12, 147, 20, 1.7F}, {17, 144, 17, 0}}), {6, 5});
    addPieces(chef, Ivory, head, tube({{14, 134, 28, 0}, {13.6F, 129, 28.5F, 2}, {12, 123, 27, 3}}), {8, 4});
    addPiece(chef, Leather, head,
             tube({{-18, 125.5F, 21, 0},
                   {-11, 123.5F, 28, 1},
                   {0, 122, 31.4F, 1.1F},
                   {11, 123.5F, 28, 1},
                   {18, 125.5F, 21, 0}},
                  {0, 1, 0}),
             {6, 10});

    const Sheet toque = lathe({{0, 186}, {15, 185}, {25, 179}, {25, 170}, {18, 164}, {17, 156}, {17.5F, 147}});
    const Sheet pleated = [&](Vec2 at) {
        const float swell = 1 + 0.07F * std::cos(at.x * 16 * kPi) * inside(at.y - 0.62F, 0.25F);
        const Vec3 point = toque(at);
        return Vec3(point.x * swell, point.y, point.z * swell + 3 - (point.y - 147) * 0.16F);
    };
    addPiece(chef, Linen, head, pleated, {32, 11});
}

Pose walking(float phase) {
    Pose pose;
    const float sway = std::sin(phase);
    pose.pelvisShift = {-2 * std::cos(phase), 2.2F * std::cos(2 * phase) - 2.2F, 0};
    pose.degrees[Pelvis] = {0, -7 * sway, 3 * std::cos(phase)};
    pose.degrees[Chest] = {-2, 13 * sway, -4 * std::cos(phase)};
    pose.degrees[Head] = {2 * std::cos(2 * phase) - 3, -6 * sway, 2 * std::cos(phase)};
    for (const uint32_t side : {0U, 1U}) {
        const float stride = phase + kPi * static_cast<float>(side);
        const float hip = -30 * std::sin(stride) - 6;
        const float knee = 8 + 46 * std::max(0.0F, std::cos(stride + 0.5F));
        pose.degrees[LeftHip + side].x = hip;
        pose.degrees[LeftKnee + side].x = knee;
        pose.degrees[LeftFoot + side].x = -0.55F * (hip + knee);
    }
    pose.degrees[LeftShoulder] = {32 * sway, 0, 4};
    pose.degrees[LeftElbow].x = 12 * sway - 24;
    // The right hand carries the pan, and keeps it level.
    pose.degrees[RightShoulder] = {-14 - 7 * sway, 0, -4};
    pose.degrees[RightElbow].x = -62;
    pose.degrees[RightHand].x = 7 * sway - 12;
    return pose;
}

Pose waving(float phase) {
    Pose pose;
    pose.degrees[Chest].z = -4;
    pose.degrees[Head] = {-4, 0, 6 + 3 * std::sin(phase)};
    pose.degrees[LeftShoulder] = {-10, 0, 78};
    pose.degrees[LeftElbow].z = 42 + 24 * std::sin(2 * phase);
    pose.degrees[LeftHand].z = 16 * std::sin(2 * phase - 0.8F);
    return pose;
}

void addClip(milkshape::Document& chef, int firstFrame, Pose (*poseAt)(float phase)) {
    for (int frame = 0; frame <= kFramesPerClip; frame += 2) {
        const Pose pose = poseAt(2 * kPi * static_cast<float>(frame % kFramesPerClip) / kFramesPerClip);
        const float time = static_cast<float>(firstFrame + frame) / chef.framesPerSecond;
        for (uint32_t joint = 0; joint < JointCount; ++joint) {
            chef.joints[joint].rotationKeys.push_back({time, glm::radians(pose.degrees[joint])});
            chef.joints[joint].positionKeys.push_back({time, joint == Pelvis ? pose.pelvisShift : Vec3(0)});
        }
    }
    chef.frameCount = firstFrame + kFramesPerClip;
}

Vec4 skinColour(Vec2 at) { return {glm::mix(rgb(0x5E9A3A), rgb(0x93C653), clouds(at, 6, 4, 3, 1)), 1}; }

// A double-breasted jacket, and a striped apron below its belt.
Vec4 jacketColour(Vec2 at) {
    constexpr float kEdge = 0.004F;
    const float fromFront = std::abs(at.x - 0.5F);
    Vec3 colour = rgb(0xF4F0E6);
    for (const float height : {0.35F, 0.42F}) {
        const float button = glm::length(Vec2(fromFront - 0.055F, (at.y - height) * 0.5F)) - 0.009F;
        colour = glm::mix(colour, rgb(0x39404F), inside(button, kEdge));
    }
    const float stripe = inside(std::abs(glm::fract(at.x * 36) - 0.5F) - 0.12F, 0.1F);
    const Vec3 apron = glm::mix(rgb(0x2F62A8), rgb(0xE8EEF6), stripe);
    colour = glm::mix(colour, rgb(0x39404F), inside(0.74F - at.y, kEdge));
    colour = glm::mix(colour, apron, inside(std::max(fromFront - 0.24F, 0.52F - at.y), kEdge));
    return {glm::mix(colour, rgb(0x234A80), inside(std::abs(at.y - 0.51F) - 0.022F, kEdge)), 1};
}

}  // namespace

void addChef(Files& files) {
    milkshape::Document chef;
    addJoints(chef);
    addMaterials(chef);
    addBody(chef);
    addHead(chef);
    addClip(chef, kFirstWalkFrame, walking);
    addClip(chef, kFirstWaveFrame, waving);
    files["models/chef.ms3d"] = milkshape::writeBinary(chef);
    files["models/skin.png"] = paintPng(64, 64, skinColour);
    files["models/jacket.png"] = paintPng(512, 256, jacketColour);
}

}  // namespace ogrecook::showcase
