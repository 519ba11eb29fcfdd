// A baseline that is ordinary host code launches nothing.
#pragma once
