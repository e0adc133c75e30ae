#import "Lamp.h"
#define WATTS 40
static NSString *const kRoom = @"hall";
typedef NS_ENUM(NSInteger, Mode) { ModeOff, ModeOn };

@protocol LampDelegate <NSObject>
@optional
- (void)lampDidDim;
@end

@interface Lamp : NSObject <Dimmable> {
    int _level;
}
@property (nonatomic, copy) NSString *room;
@property (copy) void (^done)(int);
- (void)dimTo:(int)level animated:(BOOL)flag;
@end

@interface Lamp (Colour)
+ (instancetype)red;
@end

@implementation Lamp
/// Dims it.
- (void)dimTo:(int)level animated:(BOOL)flag {
    int next = clamp(level);
    [self.delegate lampDidDim];
    [Log write:@"x" at:next];
}
@end

int clamp(int n) { return n; }
