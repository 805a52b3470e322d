#pragma once

namespace butai {

/// Makes the calling thread give way to the others for good, so that its work does not delay a frame.
void runInBackground();

}  // namespace butai
