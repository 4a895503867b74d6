#pragma once

#include "engine/pipeline/ReadTerms.h"

/// Telling which DataFrame block a call is, and what the block says.
namespace stagelight::pipeline {

/// The type of calls that start at this entrance on such a receiver; null if there is none.
const BlockType *typeOfFrameCall(const Program &program, const MethodCall &method, Holder receiver,
                                 Entrance entrance);

/// Whether only a Spark DataFrame would be called this way, unlike `plt.show()`.
bool onlyFramesHave(const MethodCall &method);

/// Sets the title, fields and detail of a block that has its type.
void describeFrameCall(Block &block, const Program &program, const Links &links, const FrameTest &isFrame);

} // namespace stagelight::pipeline
