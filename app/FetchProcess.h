#pragma once

#include "engine/host/Downloads.h"

namespace stagelight {

/// The real UrlTransport. It starts `stagelight-fetch`, which lies beside this executable, and kills it if
/// `receive` throws. Any thread may call it.
Reply fetchInChild(const std::string &url, double timeOut, const ReceiveBytes &receive);

} // namespace stagelight
