#pragma once

// Makes the binary sources of testdata/showcase. Its scripts and scenes are written as text, in place.

#include <map>
#include <string>

#include "formats/base/bytes.h"

namespace ogrecook::showcase {

// By path, relative to the showcase's folder.
using Files = std::map<std::string, Bytes>;

void addChef(Files& files);
void addProps(Files& files);
void addTextures(Files& files);
void addSky(Files& files);
void addFont(Files& files);
void addHall(Files& files);
void addValley(Files& files);

}  // namespace ogrecook::showcase
