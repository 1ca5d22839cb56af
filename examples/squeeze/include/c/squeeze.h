#pragma once

char* squeeze(const char* text);
