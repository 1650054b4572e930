#ifndef FLASH_H
#define FLASH_H

/* AVR copies ordinary constants into SRAM at start-up. These stay in flash. */

#ifdef __AVR__
#include <avr/pgmspace.h>
#define IN_FLASH PROGMEM
#define copy_from_flash memcpy_P
#define flash_byte pgm_read_byte
#else
#include <string.h>
#define IN_FLASH
#define copy_from_flash memcpy
#define flash_byte(address) (*(address))
#endif

#endif
