// Gives back to the user's source what enter.h took away.
#pragma clang system_header
#pragma pop_macro("new")
