/* Hints for GCC and Clang about mypyc's runtime. They change how fast the code is, never what it does. */
#include "CPy.h"

/* Only errors call these. Unmarked, their calls make small functions look too large to inline. */
__attribute__((cold)) __typeof__(CPy_AddTraceback) CPy_AddTraceback;
__attribute__((cold)) __typeof__(CPy_TypeErrorTraceback) CPy_TypeErrorTraceback;
__attribute__((cold)) __typeof__(CPy_AttributeError) CPy_AttributeError;

/* Each is a few instructions in the usual case. */
extern inline __attribute__((always_inline)) __typeof__(CPyInt64_Divide) CPyInt64_Divide;
extern inline __attribute__((always_inline)) __typeof__(CPyList_GetItemInt64Borrow) CPyList_GetItemInt64Borrow;
extern inline __attribute__((always_inline)) __typeof__(CPyFloat_FromTagged) CPyFloat_FromTagged;
extern inline __attribute__((always_inline)) __typeof__(CPyTagged_FromFloat) CPyTagged_FromFloat;
