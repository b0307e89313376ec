#pragma once

#include "toolchain/packed_files.hpp"
