#pragma once

#include "project/verify/verify.h"

namespace ogrecook::project {

// Holds a picture against the case's golden image, or records it, and fills in the result's verdict and evidence.
// `result.drawnBy` must be set. Throws if the golden image or the mask cannot be read.
void judgePicture(Job& job, const Image& picture, bool mayRecord, CaseResult& result);

// A small copy, for the report.
Blob thumbnailOf(const Image& picture);

}  // namespace ogrecook::project
