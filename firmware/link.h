/* The keypad's side of the protocol in README.md. */
#pragma once

void link_start(void);
void link_turn(void);
